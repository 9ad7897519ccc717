import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { boundsOf, type Bounds } from '../../math/bounds.js';
import type { DetailLevel } from '../../resources/geometry.js';
import { ParallelRays } from '../../spatial/parallel-rays.js';

export interface SimplifyInput {
  readonly positions: Float32Array;
  readonly indices: Uint16Array | Uint32Array | undefined;
  readonly normals: Float32Array;
  readonly colors: Float32Array | undefined;
  readonly uvSets: readonly Float32Array[];
}

/** Each level aims at this share of the last one's triangles, and is dropped if it has more than the second share. */
const SHRINKAGE = 0.67;
const LEAST_GAIN = 0.85;
const FEWEST_TRIANGLES = 8;
/** Simplifying a simplified mesh is quicker, but adds up errors. So it is done only across this ratio of triangles. */
const LONGEST_STEP = 24;
/** As a share of the mesh's radius. */
const LARGEST_ERROR = 0.6;
const NORMAL_WEIGHT = 0.5;
const COLOR_WEIGHT = 2;
const UV_WEIGHT = 5;
/**
 * The simplifier counts the whole jump of a normal or UV at a hard edge, however narrow the face beside it. So the weights fall to
 * this share of themselves in a mesh that is split at most of its vertices.
 */
const FACETED_WEIGHT = 0.2;
const OUTLINE_RAYS = 32;
/** Leaves or rails can each vanish within the error, and yet the tree or fence would thin out. */
const LEAST_OUTLINE = 0.8;

// Where a page forbids WebAssembly, this rejects before a job awaits it, and the browser would report that.
MeshoptSimplifier.ready.catch(() => {});

/** The automatic levels of detail of a geometry, from fine to coarse. */
export default async function simplify(input: SimplifyInput): Promise<DetailLevel[]> {
  await MeshoptSimplifier.ready;
  const { positions } = input;
  const whole = Uint32Array.from(input.indices ?? Array(positions.length / 3).keys());
  const bounds = boundsOf(positions, whole);
  const { attributes, weights } = interleave(input);
  const wholeOutline = outlineOf(positions, whole, bounds);

  const levels: DetailLevel[] = [];
  let base: DetailLevel = { indices: whole, error: 0 };
  let last = base;
  for (
    let triangles = (SHRINKAGE * whole.length) / 3;
    triangles >= FEWEST_TRIANGLES;
    triangles = SHRINKAGE * Math.min(triangles, last.indices.length / 3)
  ) {
    if (base.indices.length / 3 > LONGEST_STEP * triangles) base = levels.at(-3) ?? base;
    const [indices, error] = MeshoptSimplifier.simplifyWithAttributes(
      base.indices,
      positions,
      3,
      attributes,
      weights.length,
      weights,
      null,
      3 * Math.floor(triangles),
      LARGEST_ERROR * bounds.radius,
      // Open borders are where the pieces of a model or a terrain meet, and must not crack.
      ['ErrorAbsolute', 'LockBorder', 'Permissive', 'Prune'],
    );
    if (indices.length > LEAST_GAIN * last.indices.length) continue;
    if (indices.length === 0 || outlineOf(positions, indices, bounds) < LEAST_OUTLINE * wholeOutline) break;
    levels.push((last = { indices, error: Math.max(base.error + error, last.error) }));
  }
  return levels;
}

function interleave({ positions, normals, colors, uvSets }: SimplifyInput): {
  attributes: Float32Array;
  weights: number[];
} {
  const vertexCount = positions.length / 3;
  const places = new Set(MeshoptSimplifier.generatePositionRemap(positions, 3)).size;
  const share = 1 - (1 - FACETED_WEIGHT) * Math.min(2 * (vertexCount / places - 1), 1);
  const arrays = [
    { values: normals, weight: share * NORMAL_WEIGHT },
    ...uvSets.map((values) => ({ values, weight: share * UV_WEIGHT })),
  ];
  if (colors) arrays.push({ values: colors, weight: COLOR_WEIGHT });
  const weights = arrays.flatMap(({ values, weight }) =>
    Array<number>(values.length / vertexCount).fill(weight),
  );
  const attributes = new Float32Array(weights.length * vertexCount);
  let offset = 0;
  for (const { values } of arrays) {
    const size = values.length / vertexCount;
    for (let i = 0; i < values.length; i++)
      attributes[Math.floor(i / size) * weights.length + offset + (i % size)] = values[i];
    offset += size;
  }
  return { attributes, weights };
}

/** The sum of the areas that the triangles cover along each axis. */
function outlineOf(positions: Float32Array, indices: Uint32Array, { min, max }: Bounds): number {
  let area = 0;
  for (let axis = 0; axis < 3; axis++) {
    const hits = new Uint8Array(OUTLINE_RAYS ** 2);
    new ParallelRays(positions, min, max, axis, OUTLINE_RAYS).cast(indices, (ray) => (hits[ray] = 1));
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    area += (max[u] - min[u]) * (max[v] - min[v]) * hits.reduce((sum, hit) => sum + hit, 0);
  }
  return area;
}
