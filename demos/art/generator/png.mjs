import { crc32, deflateSync } from 'node:zlib';
import { clamp } from './maths.mjs';

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const EIGHT_BIT_RGB = [8, 2, 0, 0, 0];
/** Each byte is stored as its difference from a guess, which is one of its neighbours. */
const PAETH_FILTER = 4;

/** A PNG file of `colorAt(column, row)`, which gives red, green and blue from 0 to 1. Levels that are `step` apart make a smaller file. */
export function encodePNG(width, height, colorAt, step = 1) {
  const rows = Buffer.alloc(height * (1 + 3 * width));
  const levelOf = (value) => Math.min(step * Math.round((255 * clamp(value)) / step), 255);
  let above = [];
  let at = 0;
  for (let row = 0; row < height; row++) {
    const bytes = Array.from({ length: width }, (_, column) => colorAt(column, row).map(levelOf)).flat();
    rows[at++] = PAETH_FILTER;
    bytes.forEach((byte, i) => (rows[at++] = byte - paeth(bytes[i - 3], above[i], above[i - 3])));
    above = bytes;
  }
  return Buffer.concat([
    Buffer.from(SIGNATURE),
    chunk('IHDR', Buffer.concat([word(width), word(height), Buffer.from(EIGHT_BIT_RGB)])),
    chunk('IDAT', deflateSync(rows, { level: 9 })),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

function paeth(left = 0, above = 0, corner = 0) {
  const errorOf = (value) => Math.abs(left + above - corner - value);
  return [left, above, corner].reduce((best, value) => (errorOf(value) < errorOf(best) ? value : best));
}

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([word(data.length), body, word(crc32(body))]);
}

function word(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
