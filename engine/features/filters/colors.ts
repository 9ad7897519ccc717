import swizzleSource from '../../../shaders/filters/swizzle.glsl';
import greyscaleSource from '../../../shaders/filters/greyscale.glsl';
import vignetteSource from '../../../shaders/filters/vignette.glsl';
import { invalid } from '../../core/checks.js';
import type { UniformSource } from '../../shader/uniform-sources.js';
import { builtIn, type BuiltInFilter, type BuiltInOptions } from './built-in.js';

/** @category Effects */
export interface SwizzleOptions extends BuiltInOptions {
  /** The old channels to show as red, green and blue. Default `'gbr'`. */
  channels?: UniformSource<string>;
}

/**
 * Swaps colour channels.
 * @category Effects
 */
export function swizzle(options: SwizzleOptions = {}): BuiltInFilter<SwizzleOptions> {
  const filter = builtIn('swizzle', swizzleSource, { channels: 'gbr' }, options);
  const picks = (): number[] =>
    picksOf(typeof filter.channels === 'function' ? filter.channels() : filter.channels);
  if (typeof filter.channels !== 'function') picks();
  filter.uniforms = { picks };
  return filter;
}

/** @category Effects */
export interface GreyscaleOptions extends BuiltInOptions {
  /** From 0, the picture as it is, to 1, the default. */
  percent?: UniformSource<number>;
}

/**
 * Desaturates the picture, with Rec. 709 luma weights.
 * @category Effects
 */
export function greyscale(options: GreyscaleOptions = {}): BuiltInFilter<GreyscaleOptions> {
  return builtIn('greyscale', greyscaleSource, { percent: 1 }, options);
}

/** @category Effects */
export interface VignetteOptions extends BuiltInOptions {
  /** Where it starts, from 0 at the middle to 1 at the corners. Default 0.4. */
  radius?: UniformSource<number>;
  /** How much the corners lose, from 0 to 1. Default 0.6. */
  strength?: UniformSource<number>;
}

/**
 * Darkens towards the corners.
 * @category Effects
 */
export function vignette(options: VignetteOptions = {}): BuiltInFilter<VignetteOptions> {
  return builtIn('vignette', vignetteSource, { radius: 0.4, strength: 0.6 }, options);
}

function picksOf(channels: string): number[] {
  if (!/^[rgb]{3}$/i.test(channels))
    throw invalid('swizzle', 'channels', "three of r, g and b, such as 'gbr'", channels);
  return [...channels.toLowerCase()].map((letter) => 'rgb'.indexOf(letter));
}
