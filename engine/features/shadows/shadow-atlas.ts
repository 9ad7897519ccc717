import type { Device } from '../../gpu/device.js';
import { GpuTexture } from '../../gpu/texture.js';
import type { ShadowMap } from './shadow-map.js';

/** Square shadow maps as the layers of one array texture, so that PCF cannot bleed from one into the next. */
export class ShadowAtlas<M extends Pick<ShadowMap, 'forgetImage'>> {
  texture: GpuTexture | null = null;
  maps: M[] = [];
  readonly #device: Device;
  readonly #MapClass: new (layer: number, size: number) => M;

  constructor(device: Device, MapClass: new (layer: number, size: number) => M) {
    this.#device = device;
    this.#MapClass = MapClass;
  }

  /** Makes room for `count` maps of `size` texels a side. If that takes a new texture, all are drawn anew. */
  reserve(size: number, count: number): GpuTexture {
    const side = Math.min(size, this.#device.capabilities.maxTextureSize);
    if (this.texture?.width === side && count <= this.maps.length) return this.texture;
    this.destroy();
    this.texture = new GpuTexture(this.#device, {
      width: side,
      height: side,
      format: 'depth32f',
      layers: count,
    });
    this.texture.setSampling('compare', 'clamp');
    this.maps = Array.from({ length: count }, (_, layer) => new this.#MapClass(layer, side));
    return this.texture;
  }

  forgetScene(): void {
    for (const map of this.maps) map.forgetImage();
  }

  destroy(): void {
    this.texture?.destroy();
  }
}
