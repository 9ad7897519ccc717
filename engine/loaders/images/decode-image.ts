import { LoadError } from '../../core/errors.js';
import { WorkerJob } from '../../core/jobs.js';
import { availableBlockFormats } from '../../gpu/block-formats.js';
import type { BlockFormat, CompressedImage } from '../../resources/compressed-image.js';
import type { Decoders } from '../load-options.js';
import { refuseWebPage, type Download } from '../load-session.js';
import { avif, jpeg, png, webp } from './browser-formats.js';
import { checkHeader } from './check-header.js';
import type decodePixels from './decode-pixels.job.js';
import { hdr } from './hdr/hdr.js';
import { decodingError } from './image-errors.js';
import { viewOf, type DecodedImage, type ImageFormat } from './image-format.js';
import { ktx2, usersKtx2 } from './ktx2.js';
import { decodeOnce } from './shared-images.js';
import { tga } from './tga/tga.js';

/** Tried in order, so a format with no signature belongs last. */
const FORMATS: ImageFormat[] = [png, jpeg, webp, avif, hdr, tga];

/** A smaller image is decoded in less time than a worker takes to start. */
const LEAST_PIXELS_FOR_WORKER = 2 ** 19;
const worker = /* @__PURE__ */ new WorkerJob<Parameters<typeof decodePixels>[0], DecodedImage>(
  () => import('./decode-pixels.job.js?worker-script'),
);

/** By the block formats that they may give. Images are shared by their decoder, so each is made once. */
const transcoders = /* @__PURE__ */ new Map<string, ImageFormat<DecodedImage | CompressedImage>>();

/** Decodes an image by its content, whatever its name says, to what can be read. Throws a `LoadError`. */
export function decodeImage(file: Download, decoders: Decoders): Promise<DecodedImage> {
  return decodeForGpu(file, decoders, () => []) as Promise<DecodedImage>;
}

/** The same, but a KTX2 image stays compressed where the device allows. */
export async function decodeForGpu(
  file: Download,
  { basis }: Decoders,
  blockFormats = availableBlockFormats,
): Promise<DecodedImage | CompressedImage> {
  const { bytes, url } = file;
  const isKtx2 = checkHeader(ktx2([]), bytes, url);
  const format = isKtx2 ? null : FORMATS.find((each) => checkHeader(each, bytes, url));
  if (!isKtx2 && !format) {
    refuseWebPage(file, 'an image');
    const cause = bytes.length === 0 ? 'The file is empty.' : 'This is not an image in a known format.';
    const names = FORMATS.map(({ name }) => name).join(', ');
    throw new LoadError('LOAD_MALFORMED', `${cause} Save it as one of: ${names}, KTX2.`, { url });
  }
  try {
    if (format) return await decodeOnce(format, bytes, () => decodeAside(format, bytes));
    const transcoder = basis ? usersKtx2(basis) : transcoderTo(blockFormats());
    return await decodeOnce(basis ?? transcoder, bytes, async () => transcoder.decode(bytes));
  } catch (cause) {
    throw decodingError(format?.name ?? 'KTX2', url, cause);
  }
}

function transcoderTo(formats: readonly BlockFormat[]): ImageFormat<DecodedImage | CompressedImage> {
  if (!transcoders.has(`${formats}`)) transcoders.set(`${formats}`, ktx2(formats));
  return transcoders.get(`${formats}`)!;
}

async function decodeAside(format: ImageFormat, bytes: Uint8Array<ArrayBuffer>): Promise<DecodedImage> {
  const [width, height] = format.size(viewOf(bytes))!;
  const isSlow = (format === hdr || format === tga) && width * height >= LEAST_PIXELS_FOR_WORKER;
  // A view would take its whole buffer along, which may be that of a large model.
  return (
    (isSlow && (await worker.run({ format: format.name, bytes: bytes.slice() }))) || format.decode(bytes)
  );
}
