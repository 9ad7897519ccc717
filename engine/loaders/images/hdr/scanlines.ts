import { cutOff, ImageFault } from '../image-errors.js';

const SHORTEST_PLANAR = 8;
const LONGEST_PLANAR = 0x7fff;
/** A packet's first byte is this plus the length of a run, or else a number of plain values. */
const RUN = 128;

/** Reads the scanlines of a Radiance file in turn. Each may have another encoding. */
export class ScanlineReader {
  private readonly bytes: Uint8Array;
  private readonly length: number;
  /** The offset of the next byte. */
  at: number;
  private count = 0;

  constructor(bytes: Uint8Array, start: number, length: number) {
    this.bytes = bytes;
    this.at = start;
    this.length = length;
  }

  get isAtPlanarMark(): boolean {
    const { bytes, at, length } = this;
    return bytes[at] === 2 && bytes[at + 1] === 2 && 256 * bytes[at + 2] + bytes[at + 3] === length;
  }

  /** Puts the next scanline into `out` as RGBE. Without `out`, it is only checked. */
  read(out?: Uint8Array): void {
    this.count++;
    if (this.takePlanarMark()) {
      for (let channel = 0; channel < 4; channel++) this.readPlane(channel, out);
    } else {
      this.readPixels(out);
    }
  }

  /**
   * A new-style RLE scanline starts with 2, 2 and its length. No pixel looks like that, since its largest
   * mantissa is 128 or more.
   */
  private takePlanarMark(): boolean {
    const { bytes, at, length } = this;
    if (at + 4 > bytes.length || bytes[at] !== 2 || bytes[at + 1] !== 2) return false;
    const stated = 256 * bytes[at + 2] + bytes[at + 3];
    if (stated > LONGEST_PLANAR) return false;
    if (this.isAtPlanarMark) {
      this.take(4);
      return true;
    }
    if (length < SHORTEST_PLANAR || length > LONGEST_PLANAR) return false;
    throw this.damaged(`has ${stated} pixels where the header says ${length}`);
  }

  /** New-style RLE: one channel of the whole scanline, in packets. */
  private readPlane(channel: number, out?: Uint8Array): void {
    const { bytes, length } = this;
    for (let x = 0; x < length;) {
      const code = bytes[this.take(1)];
      const isRun = code > RUN;
      const count = isRun ? code - RUN : code;
      if (count === 0 || x + count > length) throw this.damaged('has a run that does not fit');
      const from = this.take(isRun ? 1 : count);
      const step = isRun ? 0 : 1;
      if (out) for (let i = 0; i < count; i++) out[4 * (x + i) + channel] = bytes[from + i * step];
      x += count;
    }
  }

  /** Flat pixels and old-style RLE, where 1, 1, 1, n repeats the last pixel. Several in a row are digits of n. */
  private readPixels(out?: Uint8Array): void {
    const { bytes, length } = this;
    let pixel = 0;
    let digit = 1;
    for (let x = 0; x < length;) {
      const at = this.take(4);
      const isRun = bytes[at] === 1 && bytes[at + 1] === 1 && bytes[at + 2] === 1;
      const count = isRun ? bytes[at + 3] * digit : 1;
      if (isRun && (x === 0 || digit > length || x + count > length)) {
        throw this.damaged('has a run that does not fit');
      }
      if (!isRun) pixel = at;
      digit = isRun ? 256 * digit : 1;
      if (out) for (let i = 0; i < 4 * count; i++) out[4 * x + i] = bytes[pixel + (i & 3)];
      x += count;
    }
  }

  /** Passes over `count` bytes, and gives the offset of the first. */
  private take(count: number): number {
    const from = this.at;
    this.at += count;
    if (this.at > this.bytes.length) throw cutOff(`in scanline ${this.count}`);
    return from;
  }

  private damaged(what: string): ImageFault {
    const remedy = 'Export it again, and see that nothing changes its line ends as if it were text.';
    return new ImageFault(`scanline ${this.count} ${what}`, remedy);
  }
}
