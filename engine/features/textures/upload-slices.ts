import { EngineError } from '../../core/errors.js';
import type { Device } from '../../gpu/device.js';
import { fullMipCount, GpuTexture } from '../../gpu/texture.js';
import { RenderedImage } from '../../resources/rendered-image.js';
import type { PixelData, Texture } from '../../resources/texture.js';
import { heightOf, pixelsOf, widthOf } from './texture-source.js';
import { formatOf } from './upload-image.js';

/** The side of a 3D texture that WebGL2 guarantees. */
const LARGEST_VOLUME = 256;

/** Uploads a texture with `depth` as an array or a 3D texture. It takes over `old`. */
export function uploadSlices(
  device: Device,
  texture: Texture,
  isVolume: boolean,
  old: GpuTexture | null,
): GpuTexture {
  const fault = (cause: string): EngineError => new EngineError('INVALID_TEXTURE', `${texture}: ${cause}`);
  if (texture._isCompressed || texture._source instanceof RenderedImage)
    throw fault('a KTX2 image or a framebuffer cannot be cut into slices. Leave depth out.');
  const source = texture._source as PixelData;
  const layers = texture.depth!;
  const width = widthOf(source);
  const height = heightOf(source) / (source.depth ? 1 : layers);
  if (!Number.isInteger(height))
    throw fault(`its ${heightOf(source)} rows do not make ${layers} equal slices. Check its depth.`);
  const largest = isVolume ? LARGEST_VOLUME : device.capabilities.maxTextureSize;
  if (Math.max(width, height) > largest)
    throw fault(
      `its slices are ${width} x ${height}, and may be at most ${largest} a side. Make them smaller.`,
    );

  const format = formatOf(source, 'data');
  const fits =
    old?.width === width && old.height === height && old.layers === layers && old.format === format;
  if (!fits) old?.destroy();
  const canMipmap = format !== 'rgba16f' || device.capabilities.floatTargets;
  const levels = canMipmap ? fullMipCount(Math.max(width, isVolume ? layers : 1), height) : 1;
  const to = fits ? old : new GpuTexture(device, { width, height, format, layers, levels, isVolume });
  to.writeLayers(pixelsOf(source), { x: 0, y: 0, width, height }, 0, layers);
  to.generateMipmaps();
  return to;
}
