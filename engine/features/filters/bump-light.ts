import bumpLightSource from '../../../shaders/filters/bump-light.glsl';
import { checkInstance } from '../../core/checks.js';
import { Texture } from '../../resources/texture.js';
import type { UniformSource } from '../../shader/uniform-sources.js';
import { builtIn, type BuiltInFilter, type BuiltInOptions } from './built-in.js';

/** @category Effects */
export interface BumpLightOptions extends BuiltInOptions {
  /** Heights in its red, as data. It is stretched over the view. */
  heightMap: UniformSource<Texture>;
  /** Light in its red, as data, on the same grid of pixels as the height map. Beyond it lies black. */
  lightMap: UniformSource<Texture>;
  /** Added to where the light map is read, in those pixels. Default `[0, 0]`. */
  lightOffset?: UniformSource<ArrayLike<number>>;
  /** Where black is high, 1, the default, embosses, -1 engraves and -2 engraves deeply. */
  strength?: UniformSource<number>;
}

/**
 * 2D relief: each pixel is multiplied by a light map, whose lookup is offset by the slope of a height map.
 * @category Effects
 */
export function bumpLight(options: BumpLightOptions): BuiltInFilter<BumpLightOptions> {
  const { heightMap, lightMap } = options ?? {};
  if (typeof heightMap !== 'function') checkInstance('bumpLight', 'heightMap', heightMap, Texture);
  if (typeof lightMap !== 'function') checkInstance('bumpLight', 'lightMap', lightMap, Texture);
  return builtIn(
    'bumpLight',
    bumpLightSource,
    { heightMap, lightMap, lightOffset: [0, 0], strength: 1 },
    options,
  );
}
