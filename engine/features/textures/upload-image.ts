import convertSource from '../../../shaders/textures/convert.glsl';
import type { Device } from '../../gpu/device.js';
import type { Format } from '../../gpu/formats.js';
import { GpuTexture } from '../../gpu/texture.js';
import type { TextureUsage } from '../../render/draw/texture-inputs.js';
import type { RenderServices } from '../../render/view/feature.js';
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

function writePixels(
  services: RenderServices,
  { source, usage, factor = 1, scale }: ImageUpload,
  to: GpuTexture,
  layer: number,
): void {
  const pixels = pixelsOf(source, scale);
  if (factor === 1) return to.writeImage(pixels, layer);
  const image = { pixels, width: widthOf(source), height: heightOf(source), format: formatOf(source, usage) };
  shrinkImage(services, image, factor, to, layer, usage === 'premultiplied');
}
