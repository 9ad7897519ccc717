import convertSource from '../../../shaders/textures/convert.glsl';
import { blockLayoutOf, writeBlocks } from '../../gpu/block-formats.js';
import type { Device } from '../../gpu/device.js';
import type { Format } from '../../gpu/formats.js';
import { GpuTexture } from '../../gpu/texture.js';
import type { TextureUsage } from '../../render/draw/texture-inputs.js';
import type { RenderServices } from '../../render/view/feature.js';
import { CompressedImage } from '../../resources/compressed-image.js';
import type { ImageSource } from '../../resources/texture.js';
import { shrinkImage } from './shrink-image.js';
import { heightOf, holdsFloats, pixelsOf, widthOf } from './texture-source.js';

/** How the texels that textures/convert.glsl reads are encoded. */
export const AS_IT_IS = 0;
export const STRAIGHT = 1;
export const DISPLAYED = 2;

export interface ImageUpload {
  readonly source: ImageSource;
  readonly usage: TextureUsage;
  /** Divides its sides, so that it fits the device. Default 1. */
  readonly factor?: number;
  /** Divides its values, if they are floats. Default 1. */
  readonly scale?: number;
}

/** The format of an image's texels as they are uploaded. */
export function formatOf(source: ImageSource, usage: TextureUsage): Format {
  if (holdsFloats(source)) return 'rgba16f';
  return usage === 'data' ? 'rgba8' : 'srgba8';
}

/** The format that it is sampled in. What is drawn into must be renderable. */
export function storedFormat(device: Device, source: ImageSource, usage: TextureUsage, factor = 1): Format {
  if (usage === 'softness') return 'r8';
  const isDrawn = factor > 1 || usage === 'premultiplied';
  return isDrawn && holdsFloats(source) ? device.hdrFormat : formatOf(source, usage);
}

/** Fills a texture of the `storedFormat`, or one of its layers or faces. It may draw, so no pass may be open. */
export function uploadImage(
  services: RenderServices,
  upload: ImageUpload,
  to: GpuTexture,
  layer: number,
): void {
  const { device, encoder, fullscreen } = services;
  const { source, usage, factor = 1 } = upload;
  if (source instanceof CompressedImage) return uploadBlocks(services, source, usage, to, layer);
  const isConverted = usage === 'premultiplied' || usage === 'softness';
  // Chrome reads a canvas back through the CPU, unless it goes into a plain 2D texture.
  const isStaged = to.layers > 0 && 'getContext' in source;
  if (!isConverted && !isStaged) return writePixels(services, upload, to, layer);

  const area = { x: 0, y: 0, width: to.width, height: to.height };
  const format = storedFormat(device, source, isConverted ? 'color' : usage, factor);
  const staged = new GpuTexture(device, { ...area, format });
  try {
    writePixels(services, upload, staged, 0);
    const uniforms = { encoding: STRAIGHT, isVideo: false, decodes: false, softness: usage === 'softness' };
    if (isConverted)
      fullscreen.drawNow(encoder, convertSource, { color: [to], layer }, { screen: staged, uniforms });
    else encoder.copy({ color: [staged] }, area, to, layer);
  } finally {
    staged.destroy();
  }
}

/** Whether an image stays in its blocks for a usage. The others are made by drawing. */
export function staysCompressed(source: ImageSource, usage: TextureUsage): source is CompressedImage {
  return source instanceof CompressedImage && usage !== 'premultiplied' && usage !== 'softness';
}

function uploadBlocks(
  { device, encoder, fullscreen }: RenderServices,
  source: CompressedImage,
  usage: TextureUsage,
  to: GpuTexture,
  layer: number,
): void {
  if (to.blocks) return writeBlocks(to, source, layer);
  const format = formatOf(source, usage);
  const staged = new GpuTexture(device, { ...blockLayoutOf(device, source, format === 'srgba8'), format });
  try {
    writeBlocks(staged, source, 0);
    const encoding = usage === 'premultiplied' ? STRAIGHT : AS_IT_IS;
    const uniforms = { encoding, isVideo: false, decodes: false, softness: usage === 'softness' };
    fullscreen.drawNow(encoder, convertSource, { color: [to], layer }, { screen: staged, uniforms });
  } finally {
    staged.destroy();
  }
}

function writePixels(
  services: RenderServices,
  { source, usage, factor = 1, scale }: ImageUpload,
  to: GpuTexture,
  layer: number,
): void {
  const pixels = pixelsOf(source as Exclude<ImageSource, CompressedImage>, scale);
  if (factor === 1) return to.writeImage(pixels, layer);
  const image = { pixels, width: widthOf(source), height: heightOf(source), format: formatOf(source, usage) };
  shrinkImage(services, image, factor, to, layer, usage === 'premultiplied');
}
