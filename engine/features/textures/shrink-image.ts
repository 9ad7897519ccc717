import averageSource from '../../../shaders/textures/average.glsl';
import type { Format } from '../../gpu/formats.js';
import { GpuTexture } from '../../gpu/texture.js';
import type { Size } from '../../math/rectangle.js';
import type { RenderServices } from '../../render/view/feature.js';
import type { ImageSource } from '../../resources/texture.js';
import { heightOf, widthOf } from './texture-source.js';

/** The side of a tile, in texels. Every device supports this size. */
const TILE = 2048;

/** The power of two by which an image's sides must be divided to fit a device's `limit`. */
export function shrinkage(source: ImageSource, limit: number): number {
  const side = Math.max(widthOf(source), heightOf(source));
  return side <= limit ? 1 : 2 ** Math.ceil(Math.log2(side / limit));
}

/**
 * Fills `to`, or one of its faces, from an image that is `factor` times its size. A 2D canvas would lose the
 * colours of transparent pixels, so the image is uploaded in tiles, and the GPU averages them in linear
 * light.
 */
export function shrinkImage(
  { device, encoder, fullscreen }: Pick<RenderServices, 'device' | 'encoder' | 'fullscreen'>,
  { pixels, width, height, format }: Size & { pixels: TexImageSource | ArrayBufferView; format: Format },
  factor: number,
  to: GpuTexture,
  face: number,
  weighsByAlpha: boolean,
): void {
  for (let y = 0; y < height; y += TILE) {
    for (let x = 0; x < width; x += TILE) {
      const size = { width: Math.min(TILE, width - x), height: Math.min(TILE, height - y) };
      const tile = new GpuTexture(device, { ...size, format });
      try {
        tile.writePart(pixels, x, y, width);
        const viewport = {
          x: x / factor,
          y: y / factor,
          width: Math.ceil(size.width / factor),
          height: Math.ceil(size.height / factor),
        };
        const options = { screen: tile, uniforms: { factor, weighsByAlpha } };
        fullscreen.drawNow(encoder, averageSource, { color: [to], layer: face, viewport }, options);
      } finally {
        tile.destroy();
      }
    }
  }
}
