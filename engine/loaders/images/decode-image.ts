import { LoadError } from '../../core/errors.js';
import { WorkerJob } from '../../core/jobs.js';
import type { CompressedImage } from '../../resources/compressed-image.js';
import type { Decoders } from '../load-options.js';
import { refuseWebPage, type Download } from '../load-session.js';
import { avif, jpeg, png, webp } from './browser-formats.js';
import { checkHeader } from './check-header.js';
import type decodePixels from './decode-pixels.job.js';
import { hdr } from './hdr/hdr.js';
import { decodingError } from './image-errors.js';
import { viewOf, type DecodedImage, type ImageFormat, type Transcoder } from './image-format.js';
import { ktx2 } from './ktx2.js';
import { decodeOnce } from './shared-images.js';
import { tga } from './tga/tga.js';

/** Tried in order, so a format with no signature belongs last. */
const FORMATS: ImageFormat[] = [png, jpeg, webp, avif, hdr, tga];

/** A smaller image is decoded in less time than a worker takes to start. */
const LEAST_PIXELS_FOR_WORKER = 2 ** 19;
const worker = /* @__PURE__ */ new WorkerJob<Parameters<typeof decodePixels>[0], DecodedImage>(
  () => import('./decode-pixels.job.js?worker-script'),
);

/**
 * Decodes an image by its content, whatever its name says. Throws a `LoadError`. A loader that has the engine's transcoder
 * passes it in, so that the others' bundles are spared its size.
 */
export function decodeImage(file: Download, decoders: Decoders): Promise<DecodedImage>;
export function decodeImage(
  file: Download,
  decoders: Decoders,
  transcoderOf: () => Transcoder,
): Promise<DecodedImage | CompressedImage>;
export async function decodeImage(
  file: Download,
  decoders: Decoders,
  transcoderOf?: () => Transcoder,
): Promise<DecodedImage | CompressedImage> {
  const { bytes, url } = file;
  const format = [ktx2(decoders), ...FORMATS].find((each) => checkHeader(each, bytes, url));
  if (!format) {
    refuseWebPage(file, 'an image');
    const cause = bytes.length === 0 ? 'The file is empty.' : 'This is not an image in a known format.';
    const names = FORMATS.map(({ name }) => name).join(', ');
    throw new LoadError('LOAD_MALFORMED', `${cause} Save it as one of: ${names}.`, { url });
  }
  try {
    const isKtx2 = !FORMATS.includes(format);
    const transcoder = isKtx2 && !decoders.basis && transcoderOf?.();
    if (transcoder) return await decodeOnce(transcoder, bytes, () => transcoder(bytes));
    return await decodeOnce((isKtx2 && decoders.basis) || format, bytes, () => decodeAside(format, bytes));
  } catch (cause) {
    throw decodingError(format.name, url, cause);
  }
}

async function decodeAside(format: ImageFormat, bytes: Uint8Array<ArrayBuffer>): Promise<DecodedImage> {
  const [width, height] = format.size(viewOf(bytes))!;
  const isSlow = (format === hdr || format === tga) && width * height >= LEAST_PIXELS_FOR_WORKER;
  // A view would take its whole buffer along, which may be that of a large model.
  return (
    (isSlow && (await worker.run({ format: format.name, bytes: bytes.slice() }))) || format.decode(bytes)
  );
}
