import type { CompressedImage } from '../../resources/compressed-image.js';

/** Rows of RGBA from the top, with alpha not premultiplied: bytes, or linear light as floats. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray | Float32Array;
}

export type DecodedImage = ImageBitmap | Pixels;

/** The engine's own reader of KTX2. */
export type Transcoder = (bytes: Uint8Array) => Promise<Pixels | CompressedImage>;

/** One kind of image file. To add one, write this and list it in decode-image.ts. Both methods may throw. */
export interface ImageFormat {
  name: string;
  /** Default `LIMITS.imagePixels`. */
  pixelLimit?: 'hdrPixels';
  /** The width and height from the header, or `undefined` if the bytes are of another format. */
  size(file: DataView): [number, number] | undefined;
  decode(bytes: Uint8Array<ArrayBuffer>): DecodedImage | Promise<DecodedImage>;
}

export function viewOf({ buffer, byteOffset, byteLength }: ArrayBufferView): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}

export function hasText(view: DataView, offset: number, text: string): boolean {
  if (offset < 0 || offset + text.length > view.byteLength) return false;
  return [...text].every((letter, i) => view.getUint8(offset + i) === letter.charCodeAt(0));
}
