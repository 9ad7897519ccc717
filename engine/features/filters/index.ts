export {
  blur,
  gaussianBlur,
  radialBlur,
  type BlurOptions,
  type GaussianBlurOptions,
  type RadialBlurOptions,
} from './blurs.js';
export type { BuiltInFilter, BuiltInOptions } from './built-in.js';
export { bumpLight, type BumpLightOptions } from './bump-light.js';
export { colorGrade, type ColorGradeOptions } from './color-grade.js';
export {
  greyscale,
  swizzle,
  vignette,
  type GreyscaleOptions,
  type SwizzleOptions,
  type VignetteOptions,
} from './colors.js';
export { Filter, type FilterDialect, type FilterOptions } from './filter.js';
export { fisheye, magnifier, type LensOptions } from './lenses.js';
