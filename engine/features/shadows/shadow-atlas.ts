import type { Device } from '../../gpu/device.js';
import { GpuTarget } from '../../gpu/target.js';
import { GpuTexture } from '../../gpu/texture.js';
import { ShadowMap } from './shadow-map.js';

/** Square shadow maps as the layers of one texture, where no filter can reach from one into the next. */
export class ShadowAtlas {
  texture: GpuTexture | null = null;
  maps: ShadowMap[] = [];
  readonly #device: Device;

  constructor(device: Device) {
    this.#device = device;
  }

  /** Makes room for `count` maps of `size` texels a side. If that takes a new texture, all are drawn anew. */
  reserve(size: number, count: number): void {
    const device = this.#device;
    const side = Math.min(size, device.capabilities.maxTextureSize);
    if (this.texture?.width === side && count <= this.maps.length) return;
    this.destroy();
    const depth = new GpuTexture(device, { width: side, height: side, format: 'depth32f', layers: count });
    depth.setSampling('compare', 'clamp');
    this.texture = depth;
    this.maps = Array.from(
      { length: count },
      (_, face) => new ShadowMap(new GpuTarget(device, { depth, face }), face),
    );
  }

  destroy(): void {
    if (!this.texture) return;
    for (const map of this.maps) map.destroy();
    this.texture.destroy();
    this.texture = null;
    this.maps = [];
  }
}
