import averageSource from '../../../shaders/textures/average.glsl';
import type { Format } from '../../gpu/formats.js';
import { GpuTarget } from '../../gpu/target.js';
import { GpuTexture } from '../../gpu/texture.js';
import type { ImageSource } from '../../resources/texture.js';
import type { Renderer } from '../../render/view/renderer.js';
import { heightOf, pixelsOf, widthOf } from './texture-source.js';

/** In texels. Any device can hold it. */
const TILE = 2048;

/** The power of two by which an image's sides must be divided to fit a device's `limit`. */
export function shrinkage(source: ImageSource, limit: number): number {
  const side = Math.max(widthOf(source), heightOf(source));
  return side <= limit ? 1 : 2 ** Math.ceil(Math.log2(side / limit));
}

/**
 * Fills `to`, or one of its faces, from an image that is `factor` times its size. A canvas would lose the colours
 * under clear pixels, so the image goes up in tiles, and the GPU averages them in linear light.
 */
export function shrinkImage(
  renderer: Renderer,
  source: ImageSource,
  format: Format,
  factor: number,
  to: GpuTexture,
  face: number,
  weighsByAlpha: boolean,
): void {
  const { device, fullscreen } = renderer;
  const [width, height, pixels] = [widthOf(source), heightOf(source), pixelsOf(source)];
  for (let y = 0; y < height; y += TILE) {
    for (let x = 0; x < width; x += TILE) {
      const size = { width: Math.min(TILE, width - x), height: Math.min(TILE, height - y) };
      const tile = new GpuTexture(device, { ...size, format });
      const target = new GpuTarget(device, { color: to, face });
      try {
        tile.writePart(pixels, x, y, width);
        const area = {
          x: x / factor,
          y: y / factor,
          width: Math.ceil(size.width / factor),
          height: Math.ceil(size.height / factor),
        };
        fullscreen.draw(averageSource, { factor, weighsByAlpha }, tile, { target, area });
      } finally {
        tile.destroy();
        target.destroy();
      }
    }
  }
}
