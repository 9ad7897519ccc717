import earcut from 'earcut';
import type { ObjData } from './obj-data.js';

/**
 * Writes the normal of a face into `out` at `offset`, twice the face's area long. It is summed over a fan of
 * triangles, which is right for concave faces too, and loses no precision far from the origin.
 */
export function faceNormal(
  data: ObjData,
  first: number,
  count: number,
  out: Float64Array,
  offset: number,
): void {
  const positions = data.positions.items;
  const corners = data.corners.items;
  const apex = corners[first * 3] * 3;
  let x = 0;
  let y = 0;
  let z = 0;
  for (let corner = first + 1; corner < first + count - 1; corner++) {
    const a = corners[corner * 3] * 3;
    const b = corners[corner * 3 + 3] * 3;
    const ax = positions[a] - positions[apex];
    const ay = positions[a + 1] - positions[apex + 1];
    const az = positions[a + 2] - positions[apex + 2];
    const bx = positions[b] - positions[apex];
    const by = positions[b + 1] - positions[apex + 1];
    const bz = positions[b + 2] - positions[apex + 2];
    x += ay * bz - az * by;
    y += az * bx - ax * bz;
    z += ax * by - ay * bx;
  }
  out[offset] = x;
  out[offset + 1] = y;
  out[offset + 2] = z;
}

const TRIANGLE = [0, 1, 2];
const QUAD_CUT_AT_FIRST = [0, 1, 2, 0, 2, 3];
const QUAD_CUT_AT_SECOND = [0, 1, 3, 1, 2, 3];
const scratch = /* @__PURE__ */ new Float64Array(6);

/** Cuts a face into `count - 2` triangles that wind as it does. They are given as corners counted from `first`. */
export function triangulate(data: ObjData, first: number, count: number): readonly number[] {
  if (count === 3) return TRIANGLE;
  if (count > 4) return triangulatePolygon(data, first, count);

  // The first diagonal is inside the quad if both halves face the same way. One half is the whole less the other.
  faceNormal(data, first, 3, scratch, 0);
  faceNormal(data, first, 4, scratch, 3);
  let agreement = 0;
  for (let axis = 0; axis < 3; axis++) agreement += scratch[axis] * (scratch[axis + 3] - scratch[axis]);
  return agreement > 0 ? QUAD_CUT_AT_FIRST : QUAD_CUT_AT_SECOND;
}

function triangulatePolygon(data: ObjData, first: number, count: number): number[] {
  // Earcut's triangles always turn counter-clockwise, so view the face from the side on which it does too.
  faceNormal(data, first, count, scratch, 0);
  let axis = Math.abs(scratch[0]) > Math.abs(scratch[1]) ? 0 : 1;
  if (Math.abs(scratch[2]) > Math.abs(scratch[axis])) axis = 2;
  const side = scratch[axis] < 0 ? -1 : 1;

  const outline: number[] = [];
  for (let corner = first; corner < first + count; corner++) {
    const offset = data.corners.items[corner * 3] * 3;
    const { items } = data.positions;
    outline.push(side * items[offset + ((axis + 1) % 3)], items[offset + ((axis + 2) % 3)]);
  }
  const triangles = earcut(outline);
  if (triangles.length < (count - 2) * 3) restoreDroppedCorners(triangles, count);
  return triangles;
}

/** Earcut drops corners that lie in line with their neighbours. Slivers bring them back, so no crack opens. */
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
