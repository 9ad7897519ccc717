import { checkPositive } from '../../core/checks.js';
import type { Geometry } from '../geometry.js';
import { addCap } from './lathe.js';
import { ShapeBuilder } from './shape-builder.js';
import { checkOptions, checkSegments } from './shape-checks.js';

/** @category Shapes */
export interface DiscOptions {
  /** In metres. Default 1. */
  radius?: number;
  /** Around the rim, from 3 to 1024. Default 32. */
  segments?: number;
}

/**
 * A flat circle centred on the origin. Like {@link plane}, it faces +Y with the top of the image at -Z.
 * @throws `INVALID_ARGUMENT` or `UNKNOWN_OPTION` for a bad option.
 * @category Shapes
 */
export function disc(options: DiscOptions = {}): Geometry {
  checkOptions('disc', options, ['radius', 'segments']);
  const { radius = 1, segments = 32 } = options;
  checkPositive('disc', 'radius', radius);
  checkSegments('disc', 'segments', segments);
  return addCap(new ShapeBuilder(), radius, 0, 1, segments).build('disc');
}
