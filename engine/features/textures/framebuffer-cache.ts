import type { Owner } from '../../core/checks.js';
import { EngineError } from '../../core/errors.js';
import { nextVersion } from '../../core/version.js';
import { GpuCache, type Collector } from '../../gpu/cache.js';
import type { Device } from '../../gpu/device.js';
import { fullMipCount, GpuTexture } from '../../gpu/texture.js';
import type { Size } from '../../math/rectangle.js';
import type { RenderedImage } from '../../resources/rendered-image.js';

/** The pixels of a framebuffer or cube framebuffer. */
class FramebufferStorage {
  readonly texture: GpuTexture;
  readonly hdr: boolean;
  /** Rises with every view that is drawn into it. */
  version = nextVersion();

  constructor(device: Device, image: RenderedImage) {
    const { width, height, hdr, _isCube: cube } = image;
    checkDeviceSize(device, image, image, cube);
    const format = hdr ? device.hdrFormat : 'rgba8';
    this.texture = new GpuTexture(device, {
      width,
      height,
      format,
      cube,
      levels: cube ? fullMipCount(width, 1) : 1,
    });
    this.hdr = hdr;
  }

  destroy(): void {
    this.texture.destroy();
  }
}

/** A framebuffer's contents cannot be recreated, so they are kept for as long as anything refers to it. */
export class FramebufferCache {
  readonly #storages: GpuCache<RenderedImage, FramebufferStorage>;

  constructor(device: Device, collector: Collector) {
    this.#storages = new GpuCache(collector, (image) => new FramebufferStorage(device, image));
  }

  storageOf(image: RenderedImage): FramebufferStorage {
    const storage = this.#storages.pin(image);
    const { width, height } = storage.texture;
    if (width === image.width && height === image.height && storage.hdr === image.hdr) return storage;
    this.#storages.drop(image);
    return this.#storages.pin(image);
  }
}

function checkDeviceSize(device: Device, owner: Owner, { width, height }: Size, cube = false): void {
  const limit = cube ? device.capabilities.maxCubeSize : device.capabilities.maxTextureSize;
  if (Math.max(width, height) <= limit || device.isLost) return;
  const message = `${owner}: ${width} x ${height} pixels is more than this device's ${limit} a side. Make it smaller.`;
  throw new EngineError('LIMIT_EXCEEDED', message);
}
