import { cutOff } from '../image-errors.js';
import { viewOf, type ImageFormat } from '../image-format.js';
import { settleAlpha } from './alpha.js';
import { colorReader } from './colors.js';
import { bytesFor, readAttributeType, readHeader, type TgaHeader } from './header.js';

/**
 * RGBA8, top row first, with alpha not premultiplied. It can be the source of a {@link Texture}.
 * @category Loading
 */
export interface TGAImage {
  width: number;
  height: number;
  data: Uint8Array<ArrayBuffer>;
}

/** The flag in a packet's first byte for one pixel that repeats. The other bits are the count less 1. */
const RUN = 0x80;

export const tga = {
  name: 'TGA',
  size(file): [number, number] | undefined {
    const header = readHeader(file);
    return header && [header.width, header.height];
  },
  decode,
} satisfies ImageFormat;

function decode(bytes: Uint8Array): TGAImage {
  const file = viewOf(bytes);
  const header = readHeader(file)!;
  const { width, height } = header;
  // A tiny file can claim a gigabyte of pixels, so the whole file is checked before any memory is allocated.
  eachPacket(bytes, header, () => {});

  const readColor = colorReader(bytes, header);
  const pixelBytes = bytesFor(header.bits);
  const pixels = new Uint32Array(width * height);
  eachPacket(bytes, header, (at, first, count, isRun) => {
    if (isRun) pixels.fill(readColor(at), first, first + count);
    else for (let i = 0; i < count; i++) pixels[first + i] = readColor(at + i * pixelBytes);
  });
  turnUpright(pixels, header);
  const data = new Uint8Array(pixels.buffer);
  settleAlpha(data, header, readAttributeType(file));
  return { width, height, data };
}

/** Packets may cross rows. An uncompressed file is treated as one long packet. */
function eachPacket(
  bytes: Uint8Array,
  { width, height, bits, start, isCompressed }: TgaHeader,
  visit: (at: number, first: number, count: number, isRun: boolean) => void,
): void {
  const total = width * height;
  const pixelBytes = bytesFor(bits);
  for (let at = start, first = 0; first < total;) {
    const code = isCompressed ? (bytes[at++] ?? 0) : 0;
    const isRun = code >= RUN;
    // Some writers let the last packet run past the image.
    const count = isCompressed ? Math.min((code & ~RUN) + 1, total - first) : total;
    const end = at + (isRun ? 1 : count) * pixelBytes;
    if (end > bytes.length) throw cutOff(`before the last of its ${width} × ${height} pixels`);
    visit(at, first, count, isRun);
    at = end;
    first += count;
  }
}

function turnUpright(pixels: Uint32Array, { width, isBottomUp, isRightToLeft }: TgaHeader): void {
  // Reversing the whole image mirrors it both ways, and needs no second copy.
  if (isBottomUp) pixels.reverse();
  if (isBottomUp === isRightToLeft) return;
  for (let at = 0; at < pixels.length; at += width) pixels.subarray(at, at + width).reverse();
}
