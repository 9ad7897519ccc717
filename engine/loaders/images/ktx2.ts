import { WorkerJob } from '../../core/jobs.js';
import { CompressedImage, type BlockFormat } from '../../resources/compressed-image.js';
import type { Decoders } from '../load-options.js';
import { cutOff, ImageFault } from './image-errors.js';
import { hasText, viewOf, type ImageFormat, type Pixels } from './image-format.js';
import type { BasisInput, Transcoded } from './transcode-basis.job.js';

const LEVEL_INDEX = 80;
const BYTES_PER_LEVEL = 24;
const REMEDY = 'Encode it as one flat image, in ETC1S or UASTC.';

const worker = /* @__PURE__ */ new WorkerJob<BasisInput, Transcoded>(
  () => import('./transcode-basis.job.js?worker-script'),
);

function size(view: DataView): [number, number] | undefined {
  return hasText(view, 0, '\xabKTX 20') ? [view.getUint32(20, true), view.getUint32(24, true)] : undefined;
}

/** KTX2, as RGBA from the user's own transcoder. */
export function usersKtx2(basis: NonNullable<Decoders['basis']>): ImageFormat {
  return {
    name: 'KTX2',
    size,
    async decode(bytes): Promise<Pixels> {
      // A copy, since the transcoder may hand it to a worker.
      const { width, height, data } = (await basis(bytes.slice())) ?? {};
      const hasSize = [width, height].every((side) => Number.isInteger(side) && side > 0);
      if (!hasSize || data?.length !== 4 * width * height) {
        throw new ImageFault('decoders.basis gave no RGBA pixels', 'Return { width, height, data }.');
      }
      return { width, height, data: 'buffer' in data ? data : new Uint8Array(data) };
    },
  };
}

/** KTX2, in the best of `formats`, or else as RGBA. */
export function ktx2(formats: readonly BlockFormat[]): ImageFormat<Pixels | CompressedImage> {
  return {
    name: 'KTX2',
    size,
    async decode(bytes): Promise<Pixels | CompressedImage> {
      checkLayout(viewOf(bytes));
      // A view would take its whole buffer along, which may be that of a large model.
      const input = { bytes: bytes.slice(), formats };
      const result = (await worker.run(input)) ?? (await transcodeHere(input));
      if ('fault' in result) throw new ImageFault(result.fault, REMEDY);
      const { width, height, format, levels } = result;
      return format ? new CompressedImage(width, height, format, levels) : { width, height, data: levels[0] };
    },
  };
}

async function transcodeHere(input: BasisInput): Promise<Transcoded> {
  try {
    const { default: transcode } = await import('./transcode-basis.job.js');
    return await transcode(input);
  } catch (cause) {
    const remedy =
      "Deploy every chunk of your bundle, and allow 'wasm-unsafe-eval' in a content security policy.";
    throw new ImageFault(`the transcoder could not be started (${(cause as Error).message})`, remedy);
  }
}

/** Finds, before the transcoder is fetched, what that would only call invalid. */
function checkLayout(view: DataView): void {
  if (view.byteLength < LEVEL_INDEX) throw cutOff('in its header');
  const word = (at: number): number => view.getUint32(at, true);
  const [vkFormat, , width, height, depth, layers, faces, levels] = [12, 16, 20, 24, 28, 32, 36, 40].map(
    word,
  );
  if (vkFormat !== 0) throw new ImageFault(`it is in Vulkan format ${vkFormat}, not Basis Universal`, REMEDY);
  if (depth > 0 || layers > 1 || faces !== 1)
    throw new ImageFault('it is a cube, an array or a volume', REMEDY);
  if (width === 0 || height === 0 || levels > 32 - Math.clz32(Math.max(width, height)))
    throw new ImageFault(`it claims ${levels} levels of ${width} × ${height}`);
  for (let level = 0; level < Math.max(levels, 1); level++) {
    const at = LEVEL_INDEX + BYTES_PER_LEVEL * level;
    if (at + BYTES_PER_LEVEL > view.byteLength) throw cutOff('in its header');
    if (view.getBigUint64(at, true) + view.getBigUint64(at + 8, true) > view.byteLength)
      throw cutOff(`in its level ${level}`);
  }
}
