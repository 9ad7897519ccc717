import * as vec3 from 'gl-matrix/esm/vec3.js';
import { cornerOffset, type Indices } from './face-plane.js';
import { TriangleBvh } from './triangle-bvh.js';

/** Edges are drawn in by this share towards their triangle's middle, so that faces which only touch do not count. */
const INSET = 0.01;
/** A finer mesh has only this many of its triangles' edges tried. A crossing that shows has many. */
const MOST_TRIED = 2000;

/** Whether an edge of one of a mesh's triangles passes through another. */
export function crossesItself(positions: Float32Array, indices: Indices): boolean {
  const count = (indices ? indices.length : positions.length / 3) / 3;
  const cornersOf = (triangle: number): Float64Array[] =>
    [0, 1, 2].map((corner) => {
      const at = cornerOffset(indices, 3 * triangle + corner);
      return Float64Array.of(positions[at], positions[at + 1], positions[at + 2]);
    });
  const tried = Math.min(count, MOST_TRIED);
  const triangles = Array.from({ length: tried }, (_, i) => cornersOf(Math.floor((i * count) / tried)));
  const bvh = new TriangleBvh(positions, indices);
  const cast = {
    origin: new Float64Array(3),
    direction: new Float64Array(3),
    halfSize: new Float64Array(3),
    maxDistance: 1,
  };
  return triangles.some(([a, b, c]) => {
    const middle = a.map((value, axis) => (value + b[axis] + c[axis]) / 3);
    const corners = [a, b, c].map((corner) =>
      corner.map((value, axis) => value + INSET * (middle[axis] - value)),
    );
    return corners.some((from, corner) => {
      const to = corners[(corner + 1) % 3];
      cast.origin.set(from);
      vec3.subtract(cast.direction, to, from);
      let isPierced = false;
      bvh.cast(cast, (other) => (isPierced ||= pierces(from, to, cornersOf(other))));
      return isPierced;
    });
  });
}

const edges = [0, 1, 2].map(() => /* @__PURE__ */ new Float64Array(3));

/** Six times the signed volume of a tetrahedron. */
function volume(a: Float64Array, b: Float64Array, c: Float64Array, d: Float64Array): number {
  const normal = vec3.cross(edges[0], vec3.subtract(edges[0], b, a), vec3.subtract(edges[1], c, a));
  return vec3.dot(normal, vec3.subtract(edges[2], d, a));
}

function pierces(from: Float64Array, to: Float64Array, [a, b, c]: readonly Float64Array[]): boolean {
  const [start, end] = [volume(a, b, c, from), volume(a, b, c, to)];
  // An edge in the triangle's own plane has only rounding errors for heights.
  const rounding = 1e-4 * vec3.distance(from, to) * vec3.distance(a, b) * vec3.distance(a, c);
  if (start * end >= 0 || Math.min(Math.abs(start), Math.abs(end)) <= rounding) return false;
  const side = volume(from, to, a, b);
  return side * volume(from, to, b, c) >= 0 && side * volume(from, to, c, a) >= 0 && side !== 0;
}
