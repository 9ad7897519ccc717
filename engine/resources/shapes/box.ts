import type { Geometry } from '../geometry.js';
import { addFace, FACINGS } from './flat-faces.js';
import { ShapeBuilder } from './shape-builder.js';
import { checkOptions, checkSize } from './shape-checks.js';

/** @category Shapes */
export interface BoxOptions {
  /** In metres: one number, or [x, y, z]. Default 1. */
  size?: number | ArrayLike<number>;
}

/**
 * A box centred on the origin. Each face shows the whole image, upright on the four sides.
 * @throws `INVALID_ARGUMENT` or `UNKNOWN_OPTION` for a bad option.
 * @category Shapes
 */
export function box(options: BoxOptions = {}): Geometry {
  checkOptions('box', options, ['size']);
  const { size = 1 } = options;
  const sizes = checkSize('box', size);
  const builder = new ShapeBuilder();
  for (const facing of Object.values(FACINGS)) addFace(builder, facing, sizes);
  return builder.build('box');
}
