import { ImageFault } from '../image-errors.js';
import { hasText } from '../image-format.js';

export type Kind = 'palette' | 'colour' | 'grey';

export interface TgaHeader {
  width: number;
  height: number;
  kind: Kind;
  /** Of one stored pixel. */
  bits: number;
  /** How many of a colour's bits the header calls alpha. Writers often leave it 0. */
  alphaBits: number;
  isCompressed: boolean;
  isRightToLeft: boolean;
  isBottomUp: boolean;
  /** `first` is the index of the first of `count` entries, which begin at the byte `start`. */
  palette: { first: number; count: number; bits: number; start: number };
  /** The offset of the pixels, in bytes. */
  start: number;
}

const HEADER_BYTES = 18;
const FOOTER_BYTES = 26;
const EXTENSION_BYTES = 495;
/** The flag in the image type for RLE. The rest of the type is the kind. */
const COMPRESSED = 8;
const KINDS: (Kind | undefined)[] = [undefined, 'palette', 'colour', 'grey'];
const DEPTHS: Record<Kind, number[]> = { palette: [8, 16], colour: [15, 16, 24, 32], grey: [8, 16] };

/**
 * Gives `undefined` for bytes that are no TGA file. There is no signature, but the palette flag and the image
 * type must agree, and text has neither of them: the flag is the byte 0 or 1.
 */
export function readHeader(file: DataView): TgaHeader | undefined {
  if (file.byteLength < 3) return undefined;
  const hasPalette = file.getUint8(1);
  const type = file.getUint8(2);
  const kind = KINDS[type & ~COMPRESSED];
  if (!kind || hasPalette > 1 || (kind === 'palette' && !hasPalette)) return undefined;

  const descriptor = file.getUint8(17);
  const palette = {
    first: file.getUint16(3, true),
    count: hasPalette ? file.getUint16(5, true) : 0,
    bits: file.getUint8(7),
    start: HEADER_BYTES + file.getUint8(0),
  };
  const header = {
    width: file.getUint16(12, true),
    height: file.getUint16(14, true),
    kind,
    bits: file.getUint8(16),
    alphaBits: descriptor & 0x0f,
    isCompressed: (type & COMPRESSED) !== 0,
    isRightToLeft: (descriptor & 0x10) !== 0,
    isBottomUp: (descriptor & 0x20) === 0,
    palette,
    start: palette.start + palette.count * bytesFor(palette.bits),
  };
  checkDepth(`${kind} pixels`, header.bits, DEPTHS[kind]);
  if (kind === 'palette') checkDepth('palette entries', palette.bits, DEPTHS.colour);
  if (header.width * header.height === 0)
    throw new ImageFault(`its size is ${header.width} × ${header.height}`);
  if (descriptor & 0xc0) throw new ImageFault('its rows are interleaved', 'Save it without interleaving.');
  return header;
}

export function bytesFor(bits: number): number {
  return Math.ceil(bits / 8);
}

function checkDepth(things: string, bits: number, depths: number[]): void {
  if (depths.includes(bits)) return;
  throw new ImageFault(`its ${things} have ${bits} bits`, `Save it with one of: ${depths.join(', ')}.`);
}

/** What a TGA 2 file says that its alpha is, if it says. */
export function readAttributeType(file: DataView): number | undefined {
  const footer = file.byteLength - FOOTER_BYTES;
  if (footer < HEADER_BYTES || !hasText(file, footer + 8, 'TRUEVISION-XFILE')) return undefined;
  const extension = file.getUint32(footer, true);
  if (extension < HEADER_BYTES || extension + EXTENSION_BYTES > footer) return undefined;
  // The area starts with its size. Some writers point the footer at something else.
  if (file.getUint16(extension, true) < EXTENSION_BYTES) return undefined;
  return file.getUint8(extension + EXTENSION_BYTES - 1);
}
