// The normals and tangents that glTF asks a loader to make.
import { WorkerJob } from '../../core/jobs.js';
import { NormalGenerator } from '../../resources/normals.js';
import { tangentGenerator } from './decoders.js';
import type { GLTFFile } from './gltf-file.js';
import { makeTangents, type TangentInput, type Tangents } from './tangents.js';
import { bytesFor, countOf, gather, select, type Vertices } from './vertices.js';

const LEAST_CORNERS_FOR_WORKER = 30_000;
const worker = /* @__PURE__ */ new WorkerJob<TangentInput, Tangents>(
  () => import('./tangents.job.js?worker-script'),
);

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
  new NormalGenerator(positions, undefined).compute(normals, { start: 0, end: positions.length / 3 });
  return normals;
}

/** Adds MikkTSpace tangents, which normal maps are baked against. Vertices split where their corners differ. */
export async function withTangents(file: GLTFFile, vertices: Vertices, uvs: Float32Array): Promise<Vertices> {
  const { attributes, indices } = vertices;
  const cornerCount = indices?.length ?? countOf(vertices);
  file.spend('unpackedBytes', 16 * cornerCount);
  const input = { positions: attributes.positions, normals: attributes.normals!, uvs, indices };
  const made =
    (cornerCount >= LEAST_CORNERS_FOR_WORKER && (await worker.run(input, file.session.signal))) ||
    (await makeHere(file, input));
  if (!made) return vertices;
  const { tangents, corners, merged } = made;
  if (!indices) return { ...vertices, attributes: { ...attributes, tangents } };
  file.spend('unpackedBytes', bytesFor(vertices, corners.length));
  const split = select(
    vertices,
    corners.map((corner) => indices[corner]),
  );
  split.attributes.tangents = gather(tangents, 4, corners);
  return { ...split, indices: merged };
}

async function makeHere(file: GLTFFile, input: TangentInput): Promise<Tangents | undefined> {
  const generator = await tangentGenerator(file);
  file.session.throwIfAborted();
  return generator && makeTangents(generator, input);
}
