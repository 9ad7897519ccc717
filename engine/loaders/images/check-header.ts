import { limitError, LIMITS } from '../limits.js';
import { cutOff, decodingError } from './image-errors.js';
import { viewOf, type ImageFormat } from './image-format.js';

/** Whether the bytes are of this format. If so, a bad header or too many pixels is a `LoadError`. */
export function checkHeader(format: ImageFormat, bytes: Uint8Array, url: string): boolean {
  let size: [number, number] | undefined;
  try {
    size = format.size(viewOf(bytes));
  } catch (cause) {
    // A DataView throws a RangeError for a read past its end.
    throw decodingError(format.name, url, cause instanceof RangeError ? cutOff('in its header') : cause);
  }
  if (!size) return false;
  const limit = LIMITS[format.pixelLimit ?? 'imagePixels'];
  if (size[0] * size[1] > limit) {
    throw limitError(limit, 'pixels', { url }, `Scale it down from ${size.join(' × ')}.`);
  }
  return true;
}
