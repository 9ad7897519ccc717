import { LoadError } from '../../core/errors.js';
import type { Decoders } from '../load-options.js';
import { refuseWebPage, type Download } from '../load-session.js';
import { jpeg, png, webp } from './browser-formats.js';
import { checkHeader } from './check-header.js';
import { hdr } from './hdr/hdr.js';
import { decodingError } from './image-errors.js';
import type { DecodedImage, ImageFormat } from './image-format.js';
import { ktx2 } from './ktx2.js';
import { decodeOnce } from './shared-images.js';
import { tga } from './tga/tga.js';

/** Tried in order, so a format with no signature belongs last. */
const FORMATS: ImageFormat[] = [png, jpeg, webp, hdr, tga];

/** Decodes an image by its content, whatever its name says. Throws a `LoadError`. */
export async function decodeImage(file: Download, decoders: Decoders): Promise<DecodedImage> {
  const { bytes, url } = file;
  const format = [ktx2(decoders), ...FORMATS].find((each) => checkHeader(each, bytes, url));
  if (!format) {
    refuseWebPage(file, 'an image');
    const cause = bytes.length === 0 ? 'The file is empty.' : 'This is not an image in a known format.';
    const names = FORMATS.map(({ name }) => name).join(', ');
    throw new LoadError('LOAD_MALFORMED', `${cause} Save it as one of: ${names}.`, { url });
  }
  try {
    const decoder = FORMATS.includes(format) ? format : (decoders.basis ?? format);
    return await decodeOnce(decoder, bytes, async () => format.decode(bytes));
  } catch (cause) {
    throw decodingError(format.name, url, cause);
  }
}
