import type { Owner } from '../../core/checks.js';
import { EngineError } from '../../core/errors.js';
import type { Device } from '../../gpu/device.js';
import { GpuTarget } from '../../gpu/target.js';
import { fullMipCount, GpuTexture } from '../../gpu/texture.js';
import type { Framebuffer } from '../../resources/framebuffer.js';
import type { RenderedImage } from '../../resources/rendered-image.js';
import type { Size } from '../../math/rectangle.js';
import type { Collector } from '../../render/cache/collector.js';
import { GpuCache } from '../../gpu/cache.js';

/** The pixels of a framebuffer or cube framebuffer. */
class FramebufferStorage {
  readonly texture: GpuTexture;
  readonly hdr: boolean;
  /** One, or one for each face. */
  readonly targets: readonly GpuTarget[];
  /** Differs after every draw into it, and from that of any other storage. */
  version: number;

  constructor(device: Device, image: RenderedImage, version: number) {
    const { width, height, hdr, _isCube: cube } = image;
    checkDeviceSize(device, image, image, cube);
    const format = hdr ? device.hdrFormat : 'rgba8';
    const color = new GpuTexture(device, {
      width,
      height,
      format,
      cube,
      levels: cube ? fullMipCount(width, 1) : 1,
    });
    this.texture = color;
    this.hdr = hdr;
    this.version = version;
    this.targets = Array.from({ length: cube ? 6 : 1 }, (_, face) => new GpuTarget(device, { color, face }));
  }

  destroy(): void {
    for (const target of this.targets) target.destroy();
    this.texture.destroy();
  }
}

/** A framebuffer's contents cannot be made again, so they stay for as long as anything refers to it. */
export class FramebufferCache {
  readonly #storages: GpuCache<RenderedImage, FramebufferStorage>;
  #versions = 0;

  constructor(device: Device, collector: Collector) {
    this.#storages = new GpuCache(
      collector,
      (image) => new FramebufferStorage(device, image, ++this.#versions),
    );
  }

  storageOf(image: RenderedImage): FramebufferStorage {
    const storage = this.#storages.pin(image);
    const { width, height } = storage.texture;
    if (width === image.width && height === image.height && storage.hdr === image.hdr) return storage;
    this.#storages.drop(image);
    return this.#storages.pin(image);
  }

  targetOf(framebuffer: Framebuffer): GpuTarget {
    const cube = framebuffer._cube;
    return this.storageOf(cube ?? framebuffer).targets[cube?.faces.indexOf(framebuffer) ?? 0];
  }

  markDrawn(framebuffer: Framebuffer): void {
    this.storageOf(framebuffer._cube ?? framebuffer).version = ++this.#versions;
  }
}

function checkDeviceSize(device: Device, owner: Owner, { width, height }: Size, cube = false): void {
  const limit = cube ? device.capabilities.maxCubeSize : device.capabilities.maxTextureSize;
  if (Math.max(width, height) <= limit || device.isLost) return;
  const message = `${owner}: ${width} x ${height} pixels is more than this device's ${limit} a side. Make it smaller.`;
  throw new EngineError('LIMIT_EXCEEDED', message);
}
