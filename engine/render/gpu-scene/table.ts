import { EngineError } from '../../core/errors.js';
import type { Device } from '../../gpu/device.js';
import { GpuTexture } from '../../gpu/texture.js';

/** The widest texture that WebGL2 guarantees. common/table.glsl has it too. */
export const TABLE_WIDTH = 2048;

/** A long array of four-word texels, folded into rows. */
export class TableTexture {
  texture: GpuTexture | null = null;
  readonly #device: Device;

  constructor(device: Device) {
    this.#device = device;
  }

  /** The most texels that the device can hold. */
  get limit(): number {
    return TABLE_WIDTH * this.#device.capabilities.maxTextureSize;
  }

  /** Makes room for `texels`. Returns true if the contents were lost in doing so. */
  reserve(texels: number): boolean {
    const rows = Math.max(Math.ceil(texels / TABLE_WIDTH), 1);
    if (this.texture && rows <= this.texture.height) return false;
    if (texels > this.limit && !this.#device.isLost) {
      const message = `Scene: its objects, or one geometry's morphs, need more than this device's ${this.limit} texels. Use fewer.`;
      throw new EngineError('LIMIT_EXCEEDED', message);
    }
    const roomy = Math.max(rows, Math.ceil(1.5 * (this.texture?.height ?? 0)));
    const height = Math.min(roomy, this.limit / TABLE_WIDTH);
    this.texture?.destroy();
    this.texture = new GpuTexture(this.#device, { width: TABLE_WIDTH, height, format: 'rgba32i' });
    return true;
  }

  /** Uploads the texels from `start` up to `end`, which begin at `words[from]`. */
  write(start: number, end: number, words: Int32Array, from: number): void {
    for (let texel = start; texel < end;) {
      const x = texel % TABLE_WIDTH;
      const width = Math.min(end - texel, TABLE_WIDTH - x);
      const rows = width === TABLE_WIDTH ? Math.floor((end - texel) / TABLE_WIDTH) : 1;
      this.texture!.write(x, (texel - x) / TABLE_WIDTH, width, rows, words, from + 4 * (texel - start));
      texel += width * rows;
    }
  }

  destroy(): void {
    this.texture?.destroy();
    this.texture = null;
  }
}
