import { EngineError } from '../core/errors.js';
import type { BlockFormat, CompressedImage } from '../resources/compressed-image.js';
import type { Device } from './device.js';
import type { BlockStorage, GpuTexture } from './texture.js';

const S3TC = ['WEBGL_compressed_texture_s3tc', 'WEBGL_compressed_texture_s3tc_srgb'];
const ETC = ['WEBGL_compressed_texture_etc'];

/** An image may serve as colour or as data, so a format counts only if both of its forms exist. */
const BLOCK_FORMATS: Record<
  BlockFormat,
  { needs: string[]; linear: number; srgb: number; texelBytes: number }
> = {
  bc1: { needs: S3TC, linear: 0x83f0, srgb: 0x8c4c, texelBytes: 0.5 },
  bc3: { needs: S3TC, linear: 0x83f3, srgb: 0x8c4f, texelBytes: 1 },
  bc7: { needs: ['EXT_texture_compression_bptc'], linear: 0x8e8c, srgb: 0x8e8d, texelBytes: 1 },
  etc1: { needs: ETC, linear: 0x9274, srgb: 0x9275, texelBytes: 0.5 },
  etc2: { needs: ETC, linear: 0x9278, srgb: 0x9279, texelBytes: 1 },
  astc: { needs: ['WEBGL_compressed_texture_astc'], linear: 0x93b0, srgb: 0x93d0, texelBytes: 1 },
};

let newestContext: WeakRef<WebGL2RenderingContext> | undefined;
let probed: BlockFormat[] | undefined;

/** Images that are loaded from now on are transcoded for this device. */
export function transcodeFor({ gl }: Device): void {
  newestContext = new WeakRef(gl);
}

/** Those of the newest engine. Before there is one, a context is made just to ask. */
export function availableBlockFormats(): BlockFormat[] {
  const gl = newestContext?.deref();
  if (gl && !gl.isContextLost()) return formatsOf(gl);
  if (probed) return probed;
  const probe =
    typeof OffscreenCanvas === 'undefined' ? null : new OffscreenCanvas(1, 1).getContext('webgl2');
  probed = probe ? formatsOf(probe) : [];
  probe?.getExtension('WEBGL_lose_context')?.loseContext();
  return probed;
}

function formatsOf(gl: WebGL2RenderingContext): BlockFormat[] {
  return (Object.keys(BLOCK_FORMATS) as BlockFormat[]).filter((format) => enable(gl, format));
}

function enable(gl: WebGL2RenderingContext, format: BlockFormat): boolean {
  return BLOCK_FORMATS[format].needs.every((name) => gl.getExtension(name));
}

/** How an image is stored on a device. It leaves out the mip levels that are too large. */
export function blockLayoutOf(
  { gl, capabilities }: Device,
  { width, height, _format: format, _levels: levels }: CompressedImage,
  isSrgb: boolean,
): { width: number; height: number; levels: number; blocks: BlockStorage } {
  const skipped = Math.max(Math.ceil(Math.log2(Math.max(width, height) / capabilities.maxTextureSize)), 0);
  if (!enable(gl, format) || skipped >= levels.length) {
    const cause =
      skipped >= levels.length
        ? 'has no mip level small enough for this device'
        : `is in ${format}, which this device lacks. Load it again now that its engine exists`;
    throw new EngineError('INVALID_TEXTURE', `A compressed image of ${width} x ${height} ${cause}.`);
  }
  const { linear, srgb, texelBytes } = BLOCK_FORMATS[format];
  return {
    width: Math.max(width >> skipped, 1),
    height: Math.max(height >> skipped, 1),
    levels: levels.length - skipped,
    blocks: { internal: isSrgb ? srgb : linear, texelBytes },
  };
}

/** Uploads all the mip levels of a texture with that layout, or of one of its layers. */
export function writeBlocks(to: GpuTexture, image: CompressedImage, layer: number): void {
  const { gl, state, counts } = to.device;
  const { internal } = to.blocks!;
  state.bindForEditing(to);
  image._levels.slice(-to.levels).forEach((data, level) => {
    const [width, height] = [to.width, to.height].map((side) => Math.max(side >> level, 1));
    if (to.layers)
      gl.compressedTexSubImage3D(to.target, level, 0, 0, layer, width, height, 1, internal, data);
    else gl.compressedTexSubImage2D(to.target, level, 0, 0, width, height, internal, data);
    counts.uploadedBytes += data.length;
  });
}
