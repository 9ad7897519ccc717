// The normals and tangents that glTF asks a loader to make.
import { computeNormals } from '../../resources/normals.js';
import { tangentGenerator } from './decoders.js';
import type { GLTFFile } from './gltf-file.js';
import { bytesFor, countOf, gather, select, type Vertices } from './vertices.js';

/** Gives each triangle vertices of its own, with its own normal, in the base shape and in every morph target. */
export function withFlatNormals(file: GLTFFile, vertices: Vertices): Vertices {
  const count = vertices.indices?.length ?? countOf(vertices);
  file.spend('unpackedBytes', bytesFor(vertices, count) + 12 * count * (1 + vertices.morphTargets.length));
  const { attributes, morphTargets } = vertices.indices ? select(vertices, vertices.indices) : vertices;
  const normals = flatNormals(attributes.positions);
  const morph = (deltas: Float32Array): Float32Array =>
    flatNormals(deltas.map((delta, at) => attributes.positions[at] + delta)).map(
      (moved, at) => moved - normals[at],
    );
  return {
    // Tangents mean nothing without the normals that they were made for.
    attributes: { ...attributes, normals, tangents: undefined },
    morphTargets: morphTargets.map(({ positions }) => ({
      positions,
      normals: positions && morph(positions),
    })),
    indices: undefined,
  };
}

function flatNormals(positions: Float32Array): Float32Array {
  const normals = new Float32Array(positions.length);
  computeNormals(normals, positions, undefined);
  return normals;
}

/** Adds MikkTSpace tangents, which normal maps are baked against. Vertices split where their corners differ. */
export async function withTangents(file: GLTFFile, vertices: Vertices, uvs: Float32Array): Promise<Vertices> {
  const generator = await tangentGenerator(file);
  if (!generator) return vertices;
  file.session.throwIfAborted();
  const { attributes, indices = null } = vertices;
  file.spend('unpackedBytes', 16 * (indices?.length ?? countOf(vertices)));
  const { positions, normals } = attributes;
  const tangents = generator.generateTangents(indices, positions, 3, normals!, 3, uvs, 2, ['Compatible']);
  for (let at = 0; at < tangents.length; at++) {
    // MikkTSpace has v run up the image, and glTF down.
    if (at % 4 === 3) tangents[at] = -tangents[at];
    // Its sums overflow for huge coordinates.
    else if (!Number.isFinite(tangents[at])) tangents[at] = 0;
  }
  if (!indices) return { ...vertices, attributes: { ...attributes, tangents } };

  const { corners, merged } = mergeCorners(indices, tangents, countOf(vertices));
  file.spend('unpackedBytes', bytesFor(vertices, corners.length));
  const split = select(
    vertices,
    corners.map((corner) => indices[corner]),
  );
  split.attributes.tangents = gather(tangents, 4, corners);
  return { ...split, indices: merged };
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
