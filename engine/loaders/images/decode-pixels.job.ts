import { hdr } from './hdr/hdr.js';
import type { DecodedImage } from './image-format.js';
import { tga } from './tga/tga.js';

/** The formats that the engine decodes itself. */
export default function decodePixels({
  format,
  bytes,
}: {
  format: string;
  bytes: Uint8Array<ArrayBuffer>;
}): DecodedImage | Promise<DecodedImage> {
  return (format === hdr.name ? hdr : tga).decode(bytes);
}
