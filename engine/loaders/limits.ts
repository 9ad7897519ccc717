import { LoadError } from '../core/errors.js';

/** The most that the loaders accept. docs/models.md states the same figures. */
export const LIMITS = {
  modelBytes: 1_073_741_824,
  materialBytes: 67_108_864,
  imageBytes: 268_435_456,
  imagePixels: 268_435_456,
  /** Floats take four times the room of bytes, so both limits come to 1 GiB. */
  hdrPixels: 67_108_864,
  hdrHeaderBytes: 65_536,
  lutBytes: 67_108_864,
  lutSize: 128,
  /** Positions, texture coordinates and normals are each counted by themselves. */
  vertices: 20_000_000,
  /** Summed over all faces, lines and points. */
  corners: 120_000_000,
  /** Cutting a tangled polygon into triangles takes more than linear time. */
  faceCorners: 20_000,
  meshes: 200_000,
  materialLibraries: 1_000,
  jsonBytes: 268_435_456,
  /** All the buffers, vertices and keys that a glTF file comes to. */
  unpackedBytes: 2_147_483_648,
  /** Those of a glTF file, with one for each primitive and instance. */
  nodes: 1_000_000,
};

export type Limits = typeof LIMITS;

/** The error for a file with more than `limit` of `things`. */
export function limitError(
  limit: number,
  things: string,
  place: { url: string; line?: number },
  remedy = 'Simplify it, or split it into several files.',
): LoadError {
  const message = `The file has more than the limit of ${limit.toLocaleString('en-US')} ${things}. ${remedy}`;
  return new LoadError('LIMIT_EXCEEDED', message, place);
}
