import type { ShapeBuilder, Triple } from './shape-builder.js';

/** Which way a face looks, and which ways its image runs. */
interface Facing {
  normal: Triple;
  right: Triple;
  down: Triple;
}

export const FACINGS = {
  right: { normal: [1, 0, 0], right: [0, 0, -1], down: [0, -1, 0] },
  left: { normal: [-1, 0, 0], right: [0, 0, 1], down: [0, -1, 0] },
  top: { normal: [0, 1, 0], right: [1, 0, 0], down: [0, 0, 1] },
  bottom: { normal: [0, -1, 0], right: [1, 0, 0], down: [0, 0, -1] },
  front: { normal: [0, 0, 1], right: [1, 0, 0], down: [0, -1, 0] },
  back: { normal: [0, 0, -1], right: [-1, 0, 0], down: [0, -1, 0] },
} as const satisfies Record<string, Facing>;

/** Adds one face of a box of the given size, with the whole image on it. */
export function addFace(
  builder: ShapeBuilder,
  { normal, right, down }: Facing,
  size: Triple,
  [columns, rows] = [1, 1],
): ShapeBuilder {
  return builder.addGrid(columns, rows, (column, row) => {
    const u = column / columns;
    const v = row / rows;
    const along = (axis: number): number =>
      size[axis] * (normal[axis] / 2 + right[axis] * (u - 0.5) + down[axis] * (v - 0.5));
    return { position: [along(0), along(1), along(2)], normal, uv: [u, v] };
  });
}
