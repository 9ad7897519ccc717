import earcut from 'earcut';
import type { ObjData } from './obj-data.js';
import { faceNormal } from './vectors.js';

const scratch = /* @__PURE__ */ new Float64Array(3);

/** Whether the diagonal from a quad's first corner lies inside it: the other two corners are on opposite sides. */
export function cutsAtFirst({ positions: { items }, corners }: ObjData, first: number): boolean {
  const a = corners.positions[first] * 3;
  const b = corners.positions[first + 1] * 3;
  const c = corners.positions[first + 2] * 3;
  const d = corners.positions[first + 3] * 3;
  let bc = 0;
  let bd = 0;
  let cc = 0;
  let cd = 0;
  for (let axis = 0; axis < 3; axis++) {
    const toB = items[b + axis] - items[a + axis];
    const toC = items[c + axis] - items[a + axis];
    const toD = items[d + axis] - items[a + axis];
    bc += toB * toC;
    bd += toB * toD;
    cc += toC * toC;
    cd += toC * toD;
  }
  // This is (B × C) · (C × D) > 0, by the Binet-Cauchy identity.
  return bc * cd > bd * cc;
}

/** Cuts a face into `count - 2` triangles that wind as it does. They are given as corners counted from `first`. */
export function triangulate(data: ObjData, first: number, count: number): number[] {
  // Earcut's triangles always turn counter-clockwise, so view the face from the side on which it does too.
  faceNormal(data, first, first + count, scratch);
  let axis = Math.abs(scratch[0]) > Math.abs(scratch[1]) ? 0 : 1;
  if (Math.abs(scratch[2]) > Math.abs(scratch[axis])) axis = 2;
  const side = scratch[axis] < 0 ? -1 : 1;

  const outline: number[] = [];
  for (let corner = first; corner < first + count; corner++) {
    const offset = data.corners.positions[corner] * 3;
    const { items } = data.positions;
    outline.push(side * items[offset + ((axis + 1) % 3)], items[offset + ((axis + 2) % 3)]);
  }
  const triangles = earcut(outline);
  if (triangles.length < (count - 2) * 3) restoreDroppedCorners(triangles, count);
  return triangles;
}

/** Earcut drops collinear corners. Degenerate triangles restore them, so that no T-junction opens a crack. */
function restoreDroppedCorners(triangles: number[], count: number): void {
  const used = new Set(triangles);
  const start = triangles[0] ?? 0;
  let anchor = start;
  for (let step = 1; step < count; step++) {
    const corner = (start + step) % count;
    if (used.has(corner)) anchor = corner;
    else triangles.push(anchor, corner, (corner + 1) % count);
  }
  const length = (count - 2) * 3;
  while (triangles.length < length) triangles.push(start);
  triangles.length = length;
}
