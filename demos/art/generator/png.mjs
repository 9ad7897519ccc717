import { crc32, deflateSync } from 'node:zlib';
import { clamp } from './maths.mjs';

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const EIGHT_BIT_RGB = [8, 2, 0, 0, 0];
/** Each byte of a row is stored as its difference from the pixel to the left. */
const SUB_FILTER = 1;

/** A PNG file of `colorAt(column, row)`, which gives red, green and blue from 0 to 1. */
export function encodePNG(width, height, colorAt) {
  const rows = Buffer.alloc(height * (1 + 3 * width));
  let at = 0;
  for (let row = 0; row < height; row++) {
    rows[at++] = SUB_FILTER;
    let left = [0, 0, 0];
    for (let column = 0; column < width; column++) {
      const bytes = colorAt(column, row).map((value) => Math.round(255 * clamp(value)));
      for (let channel = 0; channel < 3; channel++) rows[at++] = bytes[channel] - left[channel];
      left = bytes;
    }
  }
  return Buffer.concat([
    Buffer.from(SIGNATURE),
    chunk('IHDR', Buffer.concat([word(width), word(height), Buffer.from(EIGHT_BIT_RGB)])),
    chunk('IDAT', deflateSync(rows, { level: 9 })),
    chunk('IEND', Buffer.alloc(0)),
  ]);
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
