import { checkPositive, invalid } from '../../core/checks.js';
import type { Geometry } from '../geometry.js';
import { addLathe, type Ring, turn } from './lathe.js';
import { ShapeBuilder } from './shape-builder.js';
import { checkOptions, checkSegments } from './shape-checks.js';

/** @category Shapes */
export interface TorusOptions {
  /** From the centre to the middle of the tube, in metres. Default 1. */
  radius?: number;
  /** The radius of the tube, which must be less than `radius`. Default 0.4 times `radius`. */
  tube?: number;
  /** Around the ring, from 3 to 1024. Default 48. */
  segments?: number;
  /** Around the tube, from 3 to 1024. Default half of `segments`. */
  tubeSegments?: number;
}

/**
 * A ring that lies flat around the Y axis, centred on the origin. The middle of the image is on its outside, at +Z.
 * @throws `INVALID_ARGUMENT` or `UNKNOWN_OPTION` for a bad option.
 * @category Shapes
 */
export function torus(options: TorusOptions = {}): Geometry {
  checkOptions('torus', options, ['radius', 'tube', 'segments', 'tubeSegments']);
  const { radius = 1, tube = 0.4 * radius, segments = 48 } = options;
  const { tubeSegments = Math.max(3, Math.ceil(segments / 2)) } = options;
  if (checkPositive('torus', 'radius', radius) <= checkPositive('torus', 'tube', tube)) {
    throw invalid('torus', 'tube', `less than the radius, ${radius}`, tube);
  }
  checkSegments('torus', 'segments', segments);
  const rows = checkSegments('torus', 'tubeSegments', tubeSegments);
  const rings = Array.from({ length: rows + 1 }, (_, row): Ring => {
    const [upward, outward] = turn(0.5 - row / rows);
    return { radius: radius + tube * outward, y: tube * upward, outward, upward, v: row / rows };
  });
  return addLathe(new ShapeBuilder(), rings, segments).build('torus');
}
