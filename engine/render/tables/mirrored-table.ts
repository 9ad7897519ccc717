import { grown } from '../../core/growable.js';
import type { Device } from '../../gpu/device.js';
import type { GpuTexture } from '../../gpu/texture.js';
import { TableTexture } from '../gpu-scene/table.js';

/** A table with a copy on the CPU, of which only the stretch that was touched is uploaded. */
export class MirroredTable {
  /** Two views of the same words, four to a texel. `reserve` may replace them. */
  ints: Int32Array = new Int32Array(0);
  floats: Float32Array = new Float32Array(0);
  readonly #table: TableTexture;
  #touchedStart = Infinity;
  #touchedEnd = 0;
  #usedEnd = 0;

  constructor(device: Device) {
    this.#table = new TableTexture(device);
  }

  /** `null` until something is uploaded. */
  get texture(): GpuTexture | null {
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
  }

  /** Takes `texels` from the start of `words`, and touches the stretch that differs. */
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
    this.#table.write(this.#touchedStart, this.#touchedEnd, this.ints, 4 * this.#touchedStart);
    this.#touchedStart = Infinity;
    this.#touchedEnd = 0;
  }

  /** Frees it all. It can be filled again. */
  destroy(): void {
    this.#table.destroy();
    this.ints = new Int32Array(0);
    this.floats = new Float32Array(0);
    this.#touchedStart = Infinity;
    this.#touchedEnd = this.#usedEnd = 0;
  }
}
