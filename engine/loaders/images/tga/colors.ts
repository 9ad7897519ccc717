import { ImageFault } from '../image-errors.js';
import { bytesFor, type TgaHeader } from './header.js';

/** Gives the pixel at an offset of the file as one word, with red in its lowest byte and alpha in its highest. */
type ColorReader = (at: number) => number;

export function colorReader(bytes: Uint8Array, header: TgaHeader): ColorReader {
  if (header.kind === 'palette') return paletteReader(bytes, header);
  if (header.kind === 'colour') return trueColorReader(bytes, header.bits);
  return (at) => word(bytes[at], bytes[at], bytes[at], header.bits === 16 ? bytes[at + 1] : 255);
}

function word(red: number, green: number, blue: number, alpha: number): number {
  return red | (green << 8) | (blue << 16) | (alpha << 24);
}

function trueColorReader(bytes: Uint8Array, bits: number): ColorReader {
  if (bits >= 24)
    return (at) => word(bytes[at + 2], bytes[at + 1], bytes[at], bits === 32 ? bytes[at + 3] : 255);
  const widened = (value: number): number => Math.round(((value & 31) * 255) / 31);
  return (at) => {
    const value = bytes[at] | (bytes[at + 1] << 8);
    const alpha = bits === 15 || value >> 15 ? 255 : 0;
    return word(widened(value >> 10), widened(value >> 5), widened(value), alpha);
  };
}

function paletteReader(bytes: Uint8Array, { palette, bits }: TgaHeader): ColorReader {
  const { first, count, start } = palette;
  const readEntry = trueColorReader(bytes, palette.bits);
  const colors = Int32Array.from({ length: count }, (_, i) => readEntry(start + i * bytesFor(palette.bits)));
  return (at) => {
    const index = bits === 16 ? bytes[at] | (bytes[at + 1] << 8) : bytes[at];
    if (index >= first && index < first + count) return colors[index - first];
    throw new ImageFault(
      `a pixel has index ${index}, but the palette has ${count} colours from index ${first}`,
    );
  };
}
