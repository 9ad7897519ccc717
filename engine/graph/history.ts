import type { Device } from '../gpu/device.js';
import { GpuTexture, type ImageDescriptor } from '../gpu/texture.js';
import type { FrameGraph, ImageHandle } from './frame-graph.js';
import { fitsDescriptor } from './image-pool.js';

/** An image that lasts from one frame to the next. A pass reads `previous` and writes `current`. */
export interface HistoryImages {
  /** What `current` was left with in the last frame, or else zeros. */
  readonly previous: ImageHandle;
  readonly current: ImageHandle;
  /** False in the first frame, after a change of size, and if the last frame did not write `current`. */
  readonly isValid: boolean;
}

/** The two ping-pong textures behind {@link HistoryImages}. */
export class History {
  readonly #device: Device;
  #previous: GpuTexture | null = null;
  #current: GpuTexture | null = null;
  /** The last handle of `#current`, and the frame that it was for. */
  #handle: ImageHandle | null = null;
  #handleFrame = 0;
  /** The frame that `#previous` shows, or `null` while it is zeros. */
  #previousFrame: number | null = null;

  constructor(device: Device) {
    this.#device = device;
  }

  /** `frame` counts the frames of the history's owner, such as a view. */
  use(graph: FrameGraph, descriptor: ImageDescriptor, frame: number): HistoryImages {
    if (this.#handle?.isWritten && !this.#handle.graph.wasDropped) {
      [this.#previous, this.#current] = [this.#current, this.#previous];
      this.#previousFrame = this.#handleFrame;
    }
    const isOutdated = this.#previousFrame !== null && this.#previousFrame !== frame - 1;
    if (!this.#previous || !fitsDescriptor(this.#previous, descriptor) || isOutdated) {
      this.destroy();
      this.#previous = new GpuTexture(this.#device, descriptor);
      this.#current = new GpuTexture(this.#device, descriptor);
      this.#previousFrame = null;
    }
    const current = (this.#handle = graph.importImage(this.#current!));
    this.#handleFrame = frame;
    return { previous: graph.importImage(this.#previous), current, isValid: this.#previousFrame !== null };
  }

  destroy(): void {
    this.#previous?.destroy();
    this.#current?.destroy();
  }
}
