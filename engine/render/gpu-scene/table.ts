import { EngineError } from '../../core/errors.js';
import { grown } from '../../core/growable.js';
import type { Device } from '../../gpu/device.js';
import { GpuTexture } from '../../gpu/texture.js';

/** The widest texture that WebGL2 guarantees. common/table.glsl has it too. */
export const TABLE_WIDTH = 2048;

/** Uploading a gap of this many clean texels is cheaper than starting another upload. */
const BRIDGED_TEXELS = 512;

/** A data texture: a long array of four-word texels, wrapped into rows. */
export class TableTexture {
  texture: GpuTexture | null = null;
  readonly #device: Device;

  constructor(device: Device) {
    this.#device = device;
  }

  get resource(): GpuTexture | null {
    return this.texture;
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

/** A table with a copy on the CPU. Only its dirty ranges are uploaded. */
export class MirroredTable {
  /** Two views of the same words, four to a texel. `reserve` may replace them. */
  ints: Int32Array = new Int32Array(0);
  floats: Float32Array = new Float32Array(0);
  readonly #table: TableTexture;
  /** By row: the first texel and the end of what is dirty in it. The end is 0 in a clean row. */
  #dirty: Uint32Array = new Uint32Array(0);
  #touchedStart = Infinity;
  #touchedEnd = 0;
  #usedEnd = 0;

  constructor(device: Device) {
    this.#table = new TableTexture(device);
  }

  /** `null` until something is uploaded. */
  get resource(): GpuTexture | null {
    return this.#table.texture;
  }

  get limit(): number {
    return this.#table.limit;
  }

  reserve(texels: number): void {
    if (4 * texels <= this.ints.length) return;
    this.ints = grown(this.ints, 4 * texels);
    this.floats = new Float32Array(this.ints.buffer);
  }

  /** Marks the texels from `start` up to `end` for the next upload. */
  touch(start: number, end: number): void {
    this.#touchedStart = Math.min(this.#touchedStart, start);
    this.#touchedEnd = Math.max(this.#touchedEnd, end);
    const rows = Math.ceil(end / TABLE_WIDTH);
    if (2 * rows > this.#dirty.length) this.#dirty = grown(this.#dirty, 2 * rows);
    const dirty = this.#dirty;
    for (let row = Math.floor(start / TABLE_WIDTH); row < rows; row++) {
      const first = Math.max(start, row * TABLE_WIDTH);
      dirty[2 * row] = dirty[2 * row + 1] === 0 ? first : Math.min(dirty[2 * row], first);
      dirty[2 * row + 1] = Math.max(dirty[2 * row + 1], Math.min(end, (row + 1) * TABLE_WIDTH));
    }
  }

  /** Copies the first `texels` of `words` in, and marks the range that differs for upload. */
  assign(words: Int32Array, texels: number): void {
    this.reserve(texels);
    const { ints } = this;
    let start = 0;
    let end = 4 * texels;
    while (start < end && ints[start] === words[start]) start++;
    while (start < end && ints[end - 1] === words[end - 1]) end--;
    for (let i = start; i < end; i++) ints[i] = words[i];
    if (start < end) this.touch(start >> 2, (end + 3) >> 2);
    if (texels > this.#usedEnd) this.touch(this.#usedEnd, texels);
  }

  upload(): void {
    if (this.#touchedEnd <= this.#touchedStart) return;
    this.#usedEnd = Math.max(this.#usedEnd, this.#touchedEnd);
    if (this.#table.reserve(this.#usedEnd)) this.touch(0, this.#usedEnd);
    const dirty = this.#dirty;
    const lastRow = Math.ceil(this.#touchedEnd / TABLE_WIDTH) - 1;
    for (let row = Math.floor(this.#touchedStart / TABLE_WIDTH); row <= lastRow; row++) {
      if (dirty[2 * row + 1] === 0) continue;
      const start = dirty[2 * row];
      while (
        row < lastRow &&
        dirty[2 * row + 3] > 0 &&
        dirty[2 * row + 2] - dirty[2 * row + 1] <= BRIDGED_TEXELS
      )
        row++;
      this.#table.write(start, dirty[2 * row + 1], this.ints, 4 * start);
    }
    dirty.fill(0, 0, 2 * lastRow + 2);
    this.#touchedStart = Infinity;
    this.#touchedEnd = 0;
  }

  /** Frees it all. It can be filled again. */
  destroy(): void {
    this.#table.destroy();
    this.ints = new Int32Array(0);
    this.floats = new Float32Array(0);
    this.#dirty.fill(0);
    this.#touchedStart = Infinity;
    this.#touchedEnd = this.#usedEnd = 0;
  }
}
