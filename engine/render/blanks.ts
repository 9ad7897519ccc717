import type { Device } from '../gpu/device.js';
import { GpuTexture } from '../gpu/texture.js';

/** One-texel stand-ins for what is absent or still loading, since every sampler must have a texture of its kind. */
export class Blanks {
  readonly white: GpuTexture;
  readonly black: GpuTexture;
  readonly flatNormal: GpuTexture;
  readonly table: GpuTexture;
  readonly cube: GpuTexture;
  readonly shadows: GpuTexture;

  constructor(device: Device) {
    const solid = (...rgba: number[]): GpuTexture => {
      const texture = new GpuTexture(device, { width: 1, height: 1, format: 'rgba8' });
      texture.write(0, 0, 1, 1, new Uint8Array(rgba));
      return texture;
    };
    this.white = solid(255, 255, 255, 255);
    this.black = solid(0, 0, 0, 255);
    this.flatNormal = solid(128, 128, 255, 255);
    this.table = new GpuTexture(device, { width: 1, height: 1, format: 'rgba32i' });
    this.cube = new GpuTexture(device, { width: 1, height: 1, format: 'rgba8', cube: true });
    this.shadows = new GpuTexture(device, { width: 1, height: 1, format: 'depth32f', layers: 1 });
    this.shadows.setSampling('compare', 'clamp');
  }
}
