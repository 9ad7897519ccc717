import { ascii, packetsOf } from './image-support.js';

const TYPES = { palette: 1, colour: 2, grey: 3 };

export const short = (value) => [value & 255, value >> 8];

/**
 * A TGA file of `pixels`, each the bytes that store it, given in rows from the top left.
 * With `random` it is compressed, in packets that take no notice of rows.
 */
export function encodeTGA(width, pixels, options = {}) {
  const { kind = 'colour', bits = 8 * pixels[0].length, alphaBits = 0, origin = 'top left' } = options;
  const { id = [], palette, attributeType, random } = options;
  const height = pixels.length / width;
  const [isTop, isRight] = [origin.includes('top'), origin.includes('right')];
  const stored = pixels.map((_, i) => {
    const [x, y] = [i % width, Math.floor(i / width)];
    return pixels[(isTop ? y : height - 1 - y) * width + (isRight ? width - 1 - x : x)];
  });
  const packet = ({ isRun, items }) =>
    isRun ? [127 + items.length, ...items[0]] : [items.length - 1, ...items.flat()];

  const file = [
    [id.length, palette ? 1 : 0, TYPES[kind] + (random ? 8 : 0)],
    palette ? [...short(palette.first), ...short(palette.entries.length), palette.bits] : [0, 0, 0, 0, 0],
    [7, 0, 9, 0, ...short(width), ...short(height), bits, alphaBits + 16 * isRight + 32 * isTop],
    id,
    palette?.entries.flat() ?? [],
    random ? packetsOf(stored, 128, random).flatMap(packet) : stored.flat(),
  ].flat();
  return Uint8Array.from(attributeType === undefined ? file : withFooter(file, attributeType));
}

function withFooter(file, attributeType) {
  const extension = [...short(495), ...Array(492).fill(0), attributeType];
  const offsets = [...short(file.length & 0xffff), ...short(file.length >> 16), 0, 0, 0, 0];
  return [...file, ...extension, ...offsets, ...ascii('TRUEVISION-XFILE.\0')];
}

/** One row of RGBA pixels as a 32-bit file. */
export function tgaOf(...pixels) {
  const stored = pixels.map(([red, green, blue, alpha]) => [blue, green, red, alpha]);
  return encodeTGA(pixels.length, stored, { alphaBits: 8 });
}
