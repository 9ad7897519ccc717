import type { Geometry } from '../geometry.js';
import { addFace, FACINGS } from './flat-faces.js';
import { ShapeBuilder } from './shape-builder.js';
import { checkGrid, checkOptions, checkSize } from './shape-checks.js';

/** @category Shapes */
export interface PlaneOptions {
  /** In metres: one number, [x, z], or [x, y, z] with y ignored. Default 1. */
  size?: number | ArrayLike<number>;
  /** Quads along each side, up to 1024: one number, or [x, z]. Default 1. */
  segments?: number | ArrayLike<number>;
}

/**
 * A floor centred on the origin. It faces +Y, with the top of the image at -Z.
 * @throws `INVALID_ARGUMENT` or `UNKNOWN_OPTION` for a bad option.
 * @category Shapes
 */
export function plane(options: PlaneOptions = {}): Geometry {
  checkOptions('plane', options, ['size', 'segments']);
  const { size = 1, segments = 1 } = options;
  const sizes = checkSize('plane', size, 1);
  return addFace(new ShapeBuilder(), FACINGS.top, sizes, checkGrid('plane', segments)).build('plane');
}
