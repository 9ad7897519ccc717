import { checkPositive } from '../../core/checks.js';
import type { Geometry } from '../geometry.js';
import { addLathe, type Ring, turn } from './lathe.js';
import { ShapeBuilder } from './shape-builder.js';
import { checkOptions, checkSegments } from './shape-checks.js';

/** @category Shapes */
export interface SphereOptions {
  /** In metres. Default 1. */
  radius?: number;
  /** Around the equator, from 3 to 1024. There are half as many from pole to pole. Default 32. */
  segments?: number;
}

/**
 * A sphere centred on the origin. Its UVs are equirectangular, and the image's middle faces +Z.
 * @throws `INVALID_ARGUMENT` or `UNKNOWN_OPTION` for a bad option.
 * @category Shapes
 */
export function sphere(options: SphereOptions = {}): Geometry {
  checkOptions('sphere', options, ['radius', 'segments']);
  const { radius = 1, segments = 32 } = options;
  checkPositive('sphere', 'radius', radius);
  const rows = Math.ceil(checkSegments('sphere', 'segments', segments) / 2);
  const rings = Array.from({ length: rows + 1 }, (_, row): Ring => {
    const [outward, upward] = turn(row / rows / 2);
    return { radius: radius * outward, y: radius * upward, outward, upward, v: row / rows };
  });
  return addLathe(new ShapeBuilder(), rings, segments).build('sphere');
}
