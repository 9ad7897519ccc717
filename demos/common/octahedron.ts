import { Geometry } from 'scengine-ts';

/** Eight triangles on six vertices, for things that are drawn by the hundred thousand. */
export function octahedron(): Geometry {
  return new Geometry({
    positions: [1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1],
    indices: [0, 2, 4, 4, 2, 1, 1, 2, 5, 5, 2, 0, 4, 3, 0, 1, 3, 4, 5, 3, 1, 0, 3, 5],
  });
}
