/** Rows of RGBA8 from the top, with alpha not premultiplied. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}

export type DecodedImage = ImageBitmap | Pixels;

/** One kind of image file. To add one, write this and list it in decode-image.ts. */
export interface ImageFormat {
  name: string;
  /** The width and height from the header, or `undefined` if the bytes are of another format. */
  size(header: DataView): [number, number] | undefined;
  decode(bytes: Uint8Array<ArrayBuffer>): DecodedImage | Promise<DecodedImage>;
}
