import { checkPositive, invalid } from '../../core/checks.js';
import type { Geometry } from '../geometry.js';
import { addLathe, type Ring, turn } from './lathe.js';
import { ShapeBuilder } from './shape-builder.js';
import { checkOptions, checkSegments } from './shape-checks.js';

/** @category Shapes */
export interface CapsuleOptions {
  /** In metres. Default 0.5. */
  radius?: number;
  /** In metres, from tip to tip, so at least twice the radius. Default four times the radius. */
  height?: number;
  /** Around the axis, from 3 to 1024. Default 32. */
  segments?: number;
}

/**
 * An upright cylinder with round ends, centred on the origin. The image wraps it evenly from tip to tip.
 * @throws `INVALID_ARGUMENT` or `UNKNOWN_OPTION` for a bad option.
 * @category Shapes
 */
export function capsule(options: CapsuleOptions = {}): Geometry {
  checkOptions('capsule', options, ['radius', 'height', 'segments']);
  const { radius = 0.5, height = 4 * radius, segments = 32 } = options;
  checkPositive('capsule', 'radius', radius);
  if (checkPositive('capsule', 'height', height) < 2 * radius) {
    throw invalid('capsule', 'height', `at least ${2 * radius}, since it includes both round ends`, height);
  }
  const rowsPerEnd = Math.ceil(checkSegments('capsule', 'segments', segments) / 4);
  // A cylinder too short for float32 to separate its ends would be a band of degenerate triangles.
  const middle = height - 2 * radius > 1e-6 * radius ? height - 2 * radius : 0;
  const outline = Math.PI * radius + middle;

  const rings: Ring[] = [];
  for (const end of [0, 1]) {
    for (let row = 0; row <= rowsPerEnd; row++) {
      const down = (end + row / rowsPerEnd) / 2;
      const [outward, upward] = turn(down / 2);
      const y = radius * upward + middle * (0.5 - end);
      const v = (down * Math.PI * radius + end * middle) / outline;
      rings.push({ radius: radius * outward, y, outward, upward, v });
    }
  }
  return addLathe(new ShapeBuilder(), rings, segments).build('capsule');
}
