import { ImageFault } from '../image-errors.js';
import { hasText, viewOf, type ImageFormat, type Pixels } from '../image-format.js';
import { readHeader, type Axis, type HdrHeader } from './header.js';
import { ScanlineReader } from './scanlines.js';

/** 128 for the exponent itself, and 8 for the mantissa's bits. */
const EXPONENT_BIAS = 136;

const LINE_ENDS = [0x0a, 0x0d];
const BLANKS = [...LINE_ENDS, 0x09, 0x20];
const MOST_BLANK_BYTES = 16;

export const hdr: ImageFormat = {
  name: 'Radiance HDR',
  pixelLimit: 'hdrPixels',
  size(file) {
    // The writer's name follows: RADIANCE, RGBE or another.
    if (!hasText(file, 0, '#?')) return undefined;
    const { width, height } = readHeader(file);
    return [width, height];
  },
  decode,
};

function decode(bytes: Uint8Array): Pixels {
  const header = readHeader(viewOf(bytes));
  const { width, height, across, along } = header;
  const reader = new ScanlineReader(bytes, findScanlines(bytes, header), along.length);
  const scales = Float64Array.from({ length: 256 }, (_, e) => (e === 0 ? 0 : 2 ** (e - EXPONENT_BIAS)));
  const rgbe = new Uint8Array(4 * along.length);
  const data = new Float32Array(4 * width * height);
  const corner = firstPixel(across) + firstPixel(along);
  for (let line = 0; line < across.length; line++) {
    reader.read(rgbe);
    let to = 4 * (corner + line * across.step);
    for (let from = 0; from < rgbe.length; from += 4, to += 4 * along.step) {
      const scale = scales[rgbe[from + 3]];
      data[to] = rgbe[from] * scale;
      data[to + 1] = rgbe[from + 1] * scale;
      data[to + 2] = rgbe[from + 2] * scale;
      data[to + 3] = 1;
    }
  }
  return { width, height, data };
}

/**
 * Where the scanlines start. Some files have blank lines before them, but a pixel can begin with the same bytes. The
 * right start is the one from which the scanlines reach the end of the file.
 *
 * A tiny file can claim a gigabyte of pixels, so this check of the whole file comes before any memory is allocated.
 */
function findScanlines(bytes: Uint8Array, { start, across, along }: HdrHeader): number {
  const endFrom = (first: number): number => {
    const checker = new ScanlineReader(bytes, first, along.length);
    for (let line = 0; line < across.length; line++) checker.read();
    return checker.at;
  };
  const starts = [start];
  for (let at = start; at < start + MOST_BLANK_BYTES && BLANKS.includes(bytes[at]); at++) {
    if (LINE_ENDS.includes(bytes[at])) starts.push(at + 1);
  }
  const last = starts.at(-1)!;
  if (last === start || new ScanlineReader(bytes, last, along.length).isAtPlanarMark) {
    endFrom(last);
    return last;
  }
  for (const first of starts) {
    try {
      if (bytes.subarray(endFrom(first)).every((byte) => BLANKS.includes(byte))) return first;
    } catch {
      // A wrong start may read as a damaged file.
    }
  }
  // If the file is damaged whatever its start, this says so.
  endFrom(start);
  throw new ImageFault(
    'it may have a blank line after its size, and has extra bytes at its end, so the start of its pixels is unclear',
    'Export it again.',
  );
}

/** An axis that runs backwards starts at its far end. */
function firstPixel({ length, step }: Axis): number {
  return step < 0 ? -step * (length - 1) : 0;
}
