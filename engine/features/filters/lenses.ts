import magnifierSource from '../../../shaders/filters/magnifier.glsl';
import fisheyeSource from '../../../shaders/filters/fisheye.glsl';
import type { UniformSource } from '../../shader/uniform-sources.js';
import { builtIn, type BuiltInFilter, type BuiltInOptions } from './built-in.js';

/** @category Effects */
export interface LensOptions extends BuiltInOptions {
  /** In fractions of the view, from its top left. Default the middle. */
  center?: UniformSource<ArrayLike<number>>;
  /** In fractions of the view's height. Default 0.25. */
  radius?: UniformSource<number>;
  /** The magnification at the centre. Default 2. */
  zoom?: UniformSource<number>;
}

/**
 * A round lens that enlarges evenly, and leaves the rest alone.
 * @category Effects
 */
export function magnifier(options: LensOptions = {}): BuiltInFilter<LensOptions> {
  return builtIn('magnifier', magnifierSource, { center: [0.5, 0.5], radius: 0.25, zoom: 2 }, options);
}

/**
 * A round bulge that enlarges most at its centre, and joins the rest of the picture without a seam.
 * @category Effects
 */
export function fisheye(options: LensOptions = {}): BuiltInFilter<LensOptions> {
  return builtIn('fisheye', fisheyeSource, { center: [0.5, 0.5], radius: 0.25, zoom: 2 }, options);
}
