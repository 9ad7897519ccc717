import type { Collectable, Collector } from '../gpu/cache.js';
import type { Device } from '../gpu/device.js';
import { createImage, type GpuImage, type ImageDescriptor } from '../gpu/texture.js';

/** Images that were unused for this many frames are freed when one of another size is needed. */
const STALE_FRAMES = 16;

interface FreeImage {
  readonly image: GpuImage;
  /** When it was released, by the collector's clock and by the frame's index. */
  readonly usedAt: number;
  readonly usedInFrame: number;
}

/** The memory behind transient images. Passes and views whose images are not alive at once share it. */
export class ImagePool implements Collectable {
  readonly #device: Device;
  readonly #collector: Collector;
  readonly #frame: { readonly index: number };
  readonly #free: FreeImage[] = [];

  constructor(device: Device, collector: Collector, frame: { readonly index: number }) {
    this.#device = device;
    this.#collector = collector;
    this.#frame = frame;
    collector.watch(this);
  }

  /** An image with undefined contents, until it is released. */
  acquire(descriptor: ImageDescriptor): GpuImage {
    // Take the most recently released one, so that any surplus stays idle and is freed.
    const index = this.#free.findLastIndex(({ image }) => fitsDescriptor(image, descriptor));
    if (index >= 0) return this.#free.splice(index, 1)[0].image;
    // A viewport that is being dragged asks for a new size in every frame, and three seconds of those would be gigabytes.
    this.#destroyWhile(({ usedInFrame }) => usedInFrame < this.#frame.index - STALE_FRAMES);
    return createImage(this.#device, descriptor);
  }

  release(image: GpuImage): void {
    this.#free.push({ image, usedAt: this.#collector.now, usedInFrame: this.#frame.index });
  }

  freeIdle(cutoff: number): void {
    this.#destroyWhile(({ usedAt }) => usedAt < cutoff);
  }

  /** The list runs from the oldest to the newest. */
  #destroyWhile(isStale: (free: FreeImage) => boolean): void {
    while (this.#free.length > 0 && isStale(this.#free[0])) this.#free.shift()!.image.destroy();
  }
}

export function fitsDescriptor(
  image: GpuImage,
  { width, height, format, samples = 1 }: ImageDescriptor,
): boolean {
  return (
    image.width === width && image.height === height && image.format === format && image.samples === samples
  );
}
