import type { GeometryMode } from '../../resources/geometry.js';

interface Topology {
  mode: GeometryMode;
  /** How many indices the converted list has, for `count` of the file's. */
  corners(count: number): number;
  /** For an index of the converted list, its position among the file's. Lists do not need it. */
  source?(corner: number, count: number): number;
}

const segmentEnd = (corner: number, count: number): number => ((corner + 1) >> 1) % count;
const joinedTriangles = (count: number): number => 3 * Math.max(count - 2, 0);

/** By glTF's `mode`. Strips, loops and fans become lists, and what is left over of a list is dropped. */
export const TOPOLOGIES: Partial<Record<number, Topology>> = {
  0: { mode: 'points', corners: (count) => count },
  1: { mode: 'lines', corners: (count) => count - (count % 2) },
  2: { mode: 'lines', corners: (count) => (count > 1 ? 2 * count : 0), source: segmentEnd },
  3: { mode: 'lines', corners: (count) => 2 * Math.max(count - 1, 0), source: segmentEnd },
  4: { mode: 'triangles', corners: (count) => count - (count % 3) },
  5: {
    mode: 'triangles',
    corners: joinedTriangles,
    source(corner) {
      const triangle = Math.floor(corner / 3);
      // Every other triangle of a strip is reversed, so that all have the same winding.
      return triangle + (triangle % 2 === 0 ? corner % 3 : (3 - (corner % 3)) % 3);
    },
  },
  6: {
    mode: 'triangles',
    corners: joinedTriangles,
    source: (corner) => (corner % 3 === 2 ? 0 : Math.floor(corner / 3) + 1 + (corner % 3)),
  },
};

/** The indices of a plain list, or `undefined` if the vertices already form one. */
export function listIndices(
  { corners, source }: Topology,
  indices: Uint32Array | undefined,
  count: number,
): Uint32Array | undefined {
  if (!source && corners(count) === count) return indices;
  return new Uint32Array(corners(count)).map((_, corner) => {
    const from = source ? source(corner, count) : corner;
    return indices ? indices[from] : from;
  });
}
