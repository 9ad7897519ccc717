import { checkInteger, invalid } from '../../core/checks.js';
import { rejectUnknownOptions } from '../../core/options.js';
import type { Triple } from './shape-builder.js';

/** Along any one direction. It keeps a shape to about two million triangles. */
const MAX_SEGMENTS = 1024;

/** Catches `sphere(2)` and `box([1, 2, 3])`, which would otherwise silently give the default shape. */
export function checkOptions(shape: string, options: object, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null || 'length' in options) {
    throw invalid(shape, 'the argument', `one object of options, such as { ${known[0]}: 2 }`, options);
  }
  const unknown = Object.entries(options).filter(([name]) => !known.includes(name));
  rejectUnknownOptions(shape, Object.fromEntries(unknown));
}

export function checkSegments(shape: string, property: string, segments: number, least = 3): number {
  return checkInteger(shape, property, segments, least, MAX_SEGMENTS);
}

/** The size along x, y and z. For a flat shape, the size along `flatAxis` may be left out, and is returned as 0. */
export function checkSize(shape: string, size: number | ArrayLike<number>, flatAxis?: 1 | 2): Triple {
  const sizes = typeof size === 'number' ? [size, size, size] : Array.from(size ?? []);
  if (flatAxis !== undefined && sizes.length === 2) sizes.splice(flatAxis, 0, 0);
  const usable = (value: number, axis: number): boolean =>
    axis === flatAxis || (Number.isFinite(value) && value > 0);
  if (sizes.length !== 3 || !sizes.every(usable)) {
    const axes = flatAxis === undefined ? '[x, y, z]' : `[x, ${flatAxis === 1 ? 'z' : 'y'}]`;
    throw invalid(shape, 'size', `a finite number above 0, or one for each of ${axes}`, size);
  }
  if (flatAxis !== undefined) sizes[flatAxis] = 0;
  return [sizes[0], sizes[1], sizes[2]];
}

/** The number of quads across and down a flat shape. */
export function checkGrid(shape: string, segments: number | ArrayLike<number>): [number, number] {
  const counts = typeof segments === 'number' ? [segments, segments] : Array.from(segments ?? []);
  if (counts.length !== 2) throw invalid(shape, 'segments', 'a whole number, or two of them', segments);
  return [checkSegments(shape, 'segments', counts[0], 1), checkSegments(shape, 'segments', counts[1], 1)];
}
