import { checkChoice, checkNumber, checkPositive } from '../../core/checks.js';
import type { Geometry } from '../geometry.js';
import { addCap, addLathe } from './lathe.js';
import { ShapeBuilder } from './shape-builder.js';
import { checkOptions, checkSegments } from './shape-checks.js';

/** @category Shapes */
export interface CylinderOptions {
  /** In metres. Default 1. */
  radius?: number;
  /** The radius at the top, for a tapered shape. Default `radius`. */
  radiusTop?: number;
  /** In metres, along Y. Default 1. */
  height?: number;
  /** Around the axis, from 3 to 1024. Default 32. */
  segments?: number;
  /** Leaves out the flat ends. Default `false`. */
  openEnded?: boolean;
}

/**
 * An upright cylinder centred on the origin. The image wraps its side with the middle at +Z, and shows on each end.
 * @throws `INVALID_ARGUMENT` or `UNKNOWN_OPTION` for a bad option.
 * @category Shapes
 */
export function cylinder(options: CylinderOptions = {}): Geometry {
  checkOptions('cylinder', options, ['radius', 'radiusTop', 'height', 'segments', 'openEnded']);
  return taperedCylinder('cylinder', options);
}

/** Builds a cylinder or cone. `name` is used for the geometry and in errors. */
export function taperedCylinder(name: string, options: CylinderOptions): Geometry {
  const { radius = 1, radiusTop = radius, height = 1, segments = 32, openEnded = false } = options;
  checkPositive(name, 'radius', radius);
  checkNumber(name, 'radiusTop', radiusTop, 0);
  checkPositive(name, 'height', height);
  checkSegments(name, 'segments', segments);
  checkChoice(name, 'openEnded', openEnded, [true, false]);

  const slant = Math.hypot(height, radius - radiusTop);
  const normal = { outward: height / slant, upward: (radius - radiusTop) / slant };
  const top = { radius: radiusTop, y: height / 2, ...normal, v: 0 };
  const bottom = { radius, y: -height / 2, ...normal, v: 1 };
  const builder = addLathe(new ShapeBuilder(), [top, bottom], segments);
  if (!openEnded) {
    addCap(builder, top.radius, top.y, 1, segments);
    addCap(builder, bottom.radius, bottom.y, -1, segments);
  }
  return builder.build(name);
}
