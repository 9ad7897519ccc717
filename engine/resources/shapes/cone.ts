import type { Geometry } from '../geometry.js';
import { taperedCylinder } from './cylinder.js';
import { checkOptions } from './shape-checks.js';

/** @category Shapes */
export interface ConeOptions {
  /** Of the base, in metres. Default 1. */
  radius?: number;
  /** In metres, along Y. Default 1. */
  height?: number;
  /** Around the axis, from 3 to 1024. Default 32. */
  segments?: number;
  /** Leaves out the base. Default `false`. */
  openEnded?: boolean;
}

/**
 * A cone with its tip at +Y, and the origin halfway up.
 * @throws `INVALID_ARGUMENT` or `UNKNOWN_OPTION` for a bad option.
 * @category Shapes
 */
export function cone(options: ConeOptions = {}): Geometry {
  checkOptions('cone', options, ['radius', 'height', 'segments', 'openEnded']);
  return taperedCylinder('cone', { ...options, radiusTop: 0 });
}
