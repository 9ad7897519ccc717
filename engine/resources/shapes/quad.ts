import type { Geometry } from '../geometry.js';
import { addFace, FACINGS } from './flat-faces.js';
import { ShapeBuilder } from './shape-builder.js';
import { checkGrid, checkOptions, checkSize } from './shape-checks.js';

/** @category Shapes */
export interface QuadOptions {
  /** In metres: one number, [x, y], or [x, y, z] with z ignored. Default 1. */
  size?: number | ArrayLike<number>;
  /** Quads along each side, up to 1024: one number, or [x, y]. Default 1. */
  segments?: number | ArrayLike<number>;
}

/**
 * An upright rectangle centred on the origin. It faces +Z, towards a camera that has not been turned.
 * @throws `INVALID_ARGUMENT` or `UNKNOWN_OPTION` for a bad option.
 * @category Shapes
 */
export function quad(options: QuadOptions = {}): Geometry {
  checkOptions('quad', options, ['size', 'segments']);
  const { size = 1, segments = 1 } = options;
  const sizes = checkSize('quad', size, 2);
  return addFace(new ShapeBuilder(), FACINGS.front, sizes, checkGrid('quad', segments)).build('quad');
}
