import source from '../../../shaders/filters/color-grade.glsl';
import { invalid } from '../../core/checks.js';
import type { UniformSource } from '../../shader/uniform-sources.js';
import { Texture } from '../textures/public-classes.js';
import { builtIn, type BuiltInFilter, type BuiltInOptions } from './built-in.js';

/** @category Effects */
export interface ColorGradeOptions extends BuiltInOptions {
  /** A look-up table for displayed colours, from `loadTexture` of a `.cube` file. It is applied last. Default `null`. */
  lut?: UniformSource<Texture | null>;
  /** Multiplies each displayed value's distance from mid-grey. Default 1. */
  contrast?: UniformSource<number>;
  /** 0 is grey. Default 1. */
  saturation?: UniformSource<number>;
}

/**
 * Grades the finished picture.
 *
 * @example
 * view.effects.push(colorGrade({ lut: await loadTexture('dusk.cube'), saturation: 1.1 }));
 * @category Effects
 */
export function colorGrade(options: ColorGradeOptions = {}): BuiltInFilter<ColorGradeOptions> {
  const filter = builtIn('colorGrade', source, { lut: null, contrast: 1, saturation: 1 }, options);
  const blank = new Texture({ width: 1, height: 1, depth: 1, data: [0, 0, 0, 0] });
  const lut = (): Texture | null => {
    const value = typeof filter.lut === 'function' ? filter.lut() : filter.lut;
    if (!value || (value instanceof Texture && value.depth)) return value;
    throw invalid('colorGrade', 'lut', 'a Texture with depth, as loadTexture gives for a .cube file', value);
  };
  if (typeof filter.lut !== 'function') lut();
  Object.assign(filter, { table: () => lut() ?? blank, hasTable: () => !!lut() });
  return filter;
}
