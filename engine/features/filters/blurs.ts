import blurSource from '../../../shaders/filters/blur.glsl';
import gaussianBlurSource from '../../../shaders/filters/gaussian-blur.glsl';
import radialBlurSource from '../../../shaders/filters/radial-blur.glsl';
import type { UniformSource } from '../../shader/uniform-sources.js';
import { builtIn, type BuiltInFilter, type BuiltInOptions } from './built-in.js';

/** @category Effects */
export interface BlurOptions extends BuiltInOptions {
  /** How far the samples lie, in fractions of the view's width and height. Default 0.0015. */
  offset?: UniformSource<number>;
  /** From 0, the picture as it is, to 1, the default. */
  percent?: UniformSource<number>;
}

/**
 * Blends the picture towards the mean of four diagonal samples.
 *
 * @example
 * view.effects.push(blur({ offset: 0.004, percent: () => player.damage }));
 * @category Effects
 */
export function blur(options: BlurOptions = {}): BuiltInFilter<BlurOptions> {
  return builtIn('blur', blurSource, { offset: 0.0015, percent: 1 }, options);
}

/** @category Effects */
export interface GaussianBlurOptions extends BuiltInOptions {
  /** The standard deviation in the view's pixels, up to 64. Default 3. */
  sigma?: UniformSource<number>;
}

/**
 * A true Gaussian blur, in two passes.
 * @category Effects
 */
export function gaussianBlur(options: GaussianBlurOptions = {}): BuiltInFilter<GaussianBlurOptions> {
  const filter = builtIn('gaussianBlur', gaussianBlurSource, { sigma: 3 }, options);
  const across = { sigma: filter.sigma, direction: [1, 0] };
  const down = { sigma: filter.sigma, direction: [0, 1] };
  filter.render = (context): void => {
    across.sigma = down.sigma = filter.sigma;
    context.fullscreen(filter.source, across);
    context.fullscreen(filter.source, down);
  };
  return filter;
}

/** @category Effects */
export interface RadialBlurOptions extends BuiltInOptions {
  /** In fractions of the view, from its top left. Default the middle. */
  center?: UniformSource<ArrayLike<number>>;
  /** The share of the way to the centre that the samples span. Default 0.1. */
  strength?: UniformSource<number>;
}

/**
 * The look of speed: the mean of 24 samples along the line to a centre.
 * @category Effects
 */
export function radialBlur(options: RadialBlurOptions = {}): BuiltInFilter<RadialBlurOptions> {
  return builtIn('radialBlur', radialBlurSource, { center: [0.5, 0.5], strength: 0.1 }, options);
}
