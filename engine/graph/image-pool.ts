import type { Device } from '../gpu/device.js';
import type { Format } from '../gpu/formats.js';
import { GpuTarget, Renderbuffer } from '../gpu/target.js';
import { GpuTexture } from '../gpu/texture.js';
import type { EffectImage } from '../render/view/effect.js';
import type { Collectable, Collector } from '../render/cache/collector.js';

/**
 * A texture alone; with a depth buffer; both multisampled, which cannot be read until resolved; or with a texture
 * of reflectance and one of depth, for mesh/surfaces-stage.glsl.
 */
export type ImageKind = 'single' | 'with-depth' | 'multisampled' | 'surfaces';

/** Images that were not used in this many frames make way when one of another size is needed. */
const STALE_FRAMES = 16;

export class PooledImage implements EffectImage {
  readonly width: number;
  readonly height: number;
  readonly format: Format;
  readonly kind: ImageKind;
  readonly target: GpuTarget;
  inUse = false;
  usedAt = 0;
  usedInFrame = 0;
  readonly #color: GpuTexture | Renderbuffer;
  readonly reflectance: GpuTexture | null = null;
  readonly #depth: GpuTexture | Renderbuffer | null = null;

  constructor(device: Device, width: number, height: number, format: Format, kind: ImageKind) {
    const samples = kind === 'multisampled' ? device.capabilities.samples : 1;
    this.width = width;
    this.height = height;
    this.format = format;
    this.kind = kind;
    this.#color =
      kind === 'multisampled'
        ? new Renderbuffer(device, width, height, format, samples)
        : new GpuTexture(device, { width, height, format });
    if (kind === 'surfaces') {
      this.reflectance = new GpuTexture(device, { width, height, format: 'srgba8' });
      this.#depth = new GpuTexture(device, { width, height, format: 'depth32f' });
    } else if (kind !== 'single') {
      this.#depth = new Renderbuffer(device, width, height, 'depth32f', samples);
    }
    const attachments =
      format === 'depth32f'
        ? { depth: this.#color }
        : { color: this.#color, secondColor: this.reflectance, depth: this.#depth };
    this.target = new GpuTarget(device, attachments);
  }

  /** Not for a multisampled image. */
  get texture(): GpuTexture {
    return this.#color as GpuTexture;
  }

  /** For an image of depth or of surfaces. */
  get depthTexture(): GpuTexture {
    return (this.#depth ?? this.#color) as GpuTexture;
  }

  destroy(): void {
    this.target.destroy();
    this.reflectance?.destroy();
    this.#color.destroy();
    this.#depth?.destroy();
  }
}

/** Lends images to passes, so that views of one size share them. */
export class TargetPool implements Collectable {
  readonly #device: Device;
  readonly #collector: Collector;
  readonly #frame: { readonly index: number };
  readonly #images: PooledImage[] = [];

  constructor(device: Device, collector: Collector, frame: { readonly index: number }) {
    this.#device = device;
    this.#collector = collector;
    this.#frame = frame;
    collector.watch(this);
  }

  /** The borrower gives it back by clearing `inUse`. */
  borrow(width: number, height: number, format: Format, kind: ImageKind = 'single'): PooledImage {
    const image = this.#findFree(width, height, format, kind) ?? this.#create(width, height, format, kind);
    image.inUse = true;
    image.usedAt = this.#collector.now;
    image.usedInFrame = this.#frame.index;
    return image;
  }

  freeIdle(cutoff: number): void {
    this.#free('usedAt', cutoff);
  }

  #findFree(width: number, height: number, format: Format, kind: ImageKind): PooledImage | null {
    for (let i = 0; i < this.#images.length; i++) {
      const image = this.#images[i];
      if (image.inUse || image.width !== width || image.height !== height) continue;
      if (image.format === format && image.kind === kind) return image;
    }
    return null;
  }

  #create(width: number, height: number, format: Format, kind: ImageKind): PooledImage {
    // A viewport that is being dragged asks for a new size every frame.
    this.#free('usedInFrame', this.#frame.index - STALE_FRAMES);
    const image = new PooledImage(this.#device, width, height, format, kind);
    this.#images.push(image);
    return image;
  }

  #free(clock: 'usedAt' | 'usedInFrame', cutoff: number): void {
    for (let i = this.#images.length - 1; i >= 0; i--) {
      const image = this.#images[i];
      if (image.inUse || image[clock] >= cutoff) continue;
      image.destroy();
      this.#images.splice(i, 1);
    }
  }
}
