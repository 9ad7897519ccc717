import { invalid } from '../core/checks.js';
import { checkHeader } from './images/check-header.js';
import { decodingError, ImageFault } from './images/image-errors.js';
import { tga, type TGAImage } from './images/tga/tga.js';
import { refuseWebPage } from './load-session.js';

/**
 * Decodes a TGA file: true colour, grey or palette, raw or RLE, from any origin. For a URL, use {@link loadTexture}.
 *
 * @param bytes The whole file. It is neither changed nor kept.
 * @example
 * const heights = decodeTGA(await file.arrayBuffer());
 * const bumpMap = new Texture(heights);
 * @throws A {@link LoadError} whose `url` is `'decodeTGA'`: `LOAD_MALFORMED` if the file is cut off, damaged or no
 * TGA file, `LIMIT_EXCEEDED` past as many pixels as 16,384 × 16,384.
 * @category Loading
 */
export function decodeTGA(bytes: ArrayBufferLike | ArrayBufferView): TGAImage {
  const url = 'decodeTGA';
  const file = bytesOf(bytes);
  if (!checkHeader(tga, file, url)) {
    refuseWebPage({ bytes: file, url }, 'a TGA image');
    const fault = new ImageFault('it has no TGA header', 'For other formats, use loadTexture.');
    throw decodingError(tga.name, url, fault);
  }
  try {
    return tga.decode(file);
  } catch (cause) {
    throw decodingError(tga.name, url, cause);
  }
}

function bytesOf(bytes: ArrayBufferLike | ArrayBufferView): Uint8Array {
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  // Not `instanceof`, which fails for a shared buffer, and for one from another frame.
  if (typeof bytes?.byteLength === 'number') return new Uint8Array(bytes);
  throw invalid('decodeTGA', 'bytes', 'an ArrayBuffer or a view of one', bytes);
}
