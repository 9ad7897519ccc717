import { WorkerJob } from '../../core/jobs.js';
import { availableBlockFormats } from '../../gpu/block-formats.js';
import { CompressedImage, type BlockFormat } from '../../resources/compressed-image.js';
import { cutOff, ImageFault } from './image-errors.js';
import { viewOf, type Transcoder } from './image-format.js';
import type { BasisInput, Transcoded } from './transcode-basis.job.js';

const LEVEL_INDEX = 80;
const BYTES_PER_LEVEL = 24;
const REMEDY = 'Encode it as one flat image, in ETC1S or UASTC.';

const worker = /* @__PURE__ */ new WorkerJob<BasisInput, Transcoded>(
  () => import('./transcode-basis.job.js?worker-script'),
);

/** By the block formats that they may give. Images are shared by their decoder, so each is made once. */
const transcoders = /* @__PURE__ */ new Map<string, Transcoder>();

/** It gives the best of `formats`, by default the device's, or else RGBA. */
export function transcoderTo(formats = availableBlockFormats()): Transcoder {
  if (!transcoders.has(`${formats}`)) transcoders.set(`${formats}`, (bytes) => transcode(bytes, formats));
  return transcoders.get(`${formats}`)!;
}

async function transcode(bytes: Uint8Array, formats: readonly BlockFormat[]): ReturnType<Transcoder> {
  checkLayout(viewOf(bytes));
  // A view would take its whole buffer along, which may be that of a large model.
  const result = await runJob(bytes.slice(), formats);
  if ('fault' in result) throw new ImageFault(result.fault, REMEDY);
  const { width, height, format, levels } = result;
  return format ? new CompressedImage(width, height, format, levels) : { width, height, data: levels[0] };
}

async function runJob(bytes: Uint8Array, formats: readonly BlockFormat[]): Promise<Transcoded> {
  try {
    const { compileTranscoder } = await import('basis_universal_wasm');
    const input = { transcoder: await compileTranscoder(), bytes, formats };
    return (await worker.run(input)) ?? (await (await import('./transcode-basis.job.js')).default(input));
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
