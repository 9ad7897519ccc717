import { hasText, viewOf, type ImageFormat, type Pixels } from '../image-format.js';
import { readHeader, type Axis } from './header.js';
import { ScanlineReader } from './scanlines.js';

/** 128 for the exponent itself, and 8 for the mantissa's bits. */
const EXPONENT_BIAS = 136;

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
  const { width, height, across, along, start } = readHeader(viewOf(bytes));
  // A tiny file can claim a gigabyte of pixels, so the whole file is checked before any memory is allocated.
  const checker = new ScanlineReader(bytes, start, along.length);
  for (let line = 0; line < across.length; line++) checker.read();

  const reader = new ScanlineReader(bytes, start, along.length);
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

/** An axis that runs backwards starts at its far end. */
function firstPixel({ length, step }: Axis): number {
  return step < 0 ? -step * (length - 1) : 0;
}
