import { Geometry, type OctreeCell, type PerspectiveCamera } from 'scengine-ts';

/** A box's corners are numbered by bits: 1 for +X, 2 for +Y, 4 for +Z. These pairs are its edges. */
const EDGES = [0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7];
const SIGNS = Array.from({ length: 8 }, (_, corner) => [1, 2, 4].map((bit) => (corner & bit ? 1 : -1)));

/** The edges of all the cells, as one geometry. Smaller cells are brighter. */
export function cellOutlines(cells: OctreeCell[]): Geometry {
  const deepest = Math.max(...cells.map(({ depth }) => depth), 1);
  return new Geometry({
    mode: 'lines',
    positions: cells.flatMap(({ center, size }) =>
      SIGNS.flatMap((signs) => signs.map((sign, axis) => center[axis] + (sign * size) / 2)),
    ),
    colors: cells.flatMap(({ depth }) => SIGNS.flatMap(() => [1, 1, 1, 0.45 ** (deepest - depth)])),
    indices: cells.flatMap((_, cell) => EDGES.map((corner) => 8 * cell + corner)),
  });
}

/** A frustum with its tip at the origin and its base from -1 to 1 at z = -1: as lines, and as faces. */
export function unitFrustum(): { edges: Geometry; faces: Geometry } {
  const positions = [0, 0, 0, -1, -1, -1, 1, -1, -1, 1, 1, -1, -1, 1, -1];
  return {
    edges: new Geometry({
      positions,
      mode: 'lines',
      indices: [0, 1, 0, 2, 0, 3, 0, 4, 1, 2, 2, 3, 3, 4, 4, 1],
    }),
    faces: new Geometry({ positions, indices: [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1, 1, 3, 2, 1, 4, 3] }),
  };
}

/** The scale that gives {@link unitFrustum} the shape of what a camera sees. */
export function frustumScale({ fov, far }: PerspectiveCamera, aspect: number): number[] {
  const halfHeight = far * Math.tan(fov / 2);
  return [aspect * halfHeight, halfHeight, far];
}
