import { LoadError } from '../../core/errors.js';
import { limitError, LIMITS } from '../limits.js';
import { refuseWebPage, type Download } from '../load-session.js';
import { jpeg, png, webp } from './browser-formats.js';
import type { DecodedImage, ImageFormat } from './image-format.js';

/** Tried in order, so a format with no signature belongs last. */
const FORMATS: ImageFormat[] = [png, jpeg, webp];

/** Decodes an image by its content, whatever its name says. Throws a `LoadError`. */
export async function decodeImage(file: Download): Promise<DecodedImage> {
  const { bytes, url } = file;
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (const format of FORMATS) {
    try {
      const size = format.size(header);
      if (!size) continue;
      if (size[0] * size[1] > LIMITS.imagePixels) {
        throw limitError(LIMITS.imagePixels, 'pixels', { url }, `Scale it down from ${size.join(' × ')}.`);
      }
      return await format.decode(bytes);
    } catch (cause) {
      if (cause instanceof LoadError) throw cause;
      const reason = cause instanceof RangeError ? 'the file is cut off' : (cause as Error).message;
      const message = `The ${format.name} image could not be decoded: ${reason.replace(/\.$/, '')}.`;
      throw new LoadError('LOAD_MALFORMED', message, { url }, { cause });
    }
  }
  refuseWebPage(file, 'an image');
  const names = FORMATS.map(({ name }) => name).join(', ');
  throw new LoadError(
    'LOAD_MALFORMED',
    `This is not an image in a known format. Save it as one of: ${names}.`,
    {
      url,
    },
  );
}
