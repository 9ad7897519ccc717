import type { MeshoptTangents } from 'meshoptimizer/tangents';

export interface TangentInput {
  positions: Float32Array;
  normals: Float32Array;
  uvs: Float32Array;
  indices: Uint32Array | undefined;
}

/** A tangent for each corner and, if there are indices, the result of {@link mergeCorners}. */
export interface Tangents {
  tangents: Float32Array;
  corners: Uint32Array;
  merged: Uint32Array | undefined;
}

export function makeTangents(
  generator: typeof MeshoptTangents,
  { positions, normals, uvs, indices }: TangentInput,
): Tangents {
  const tangents = generator.generateTangents(indices ?? null, positions, 3, normals, 3, uvs, 2, [
    'Compatible',
  ]);
  for (let at = 0; at < tangents.length; at++) {
    // MikkTSpace has v run up the image, and glTF down.
    if (at % 4 === 3) tangents[at] = -tangents[at];
    // Its sums overflow for huge coordinates.
    else if (!Number.isFinite(tangents[at])) tangents[at] = 0;
  }
  const split = indices && mergeCorners(indices, tangents, positions.length / 3);
  return { tangents, corners: Uint32Array.from(split?.corners ?? []), merged: split?.merged };
}

/** More than this many tangents at one vertex are not searched for a match, which bounds the time. */
const SEARCH_LENGTH = 16;

/**
 * Merges the corners that share an old vertex and a tangent into one new vertex. `corners` has one corner for
 * each new vertex.
 */
function mergeCorners(
  indices: Uint32Array,
  tangents: Float32Array,
  vertexCount: number,
): { corners: number[]; merged: Uint32Array } {
  const corners: number[] = [];
  // The new vertices of each old one form a linked list, newest first.
  const latest = new Int32Array(vertexCount).fill(-1);
  const earlier: number[] = [];
  const isSame = (a: number, b: number): boolean => {
    for (let i = 0; i < 4; i++) if (tangents[4 * a + i] !== tangents[4 * b + i]) return false;
    return true;
  };
  const merged = indices.map((old, corner) => {
    for (let vertex = latest[old], tries = 0; vertex >= 0 && tries < SEARCH_LENGTH; tries++) {
      if (isSame(corners[vertex], corner)) return vertex;
      vertex = earlier[vertex];
    }
    earlier.push(latest[old]);
    latest[old] = corners.length;
    return corners.push(corner) - 1;
  });
  return { corners, merged };
}
