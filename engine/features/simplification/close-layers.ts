/*
 * A level of detail strays in depth too. Where one mesh lies just over another, as a road does on a terrain or paint on a hull,
 * whole patches of the lower one would show through. So each mesh is probed once, with a few short rays along its normals, and
 * both meshes of such a pair are held to a part of the gap between them.
 */
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { grown } from '../../core/growable.js';
import { nextVersion } from '../../core/version.js';
import { Affine } from '../../math/transform.enums.js';
import type { Geometry } from '../../resources/geometry.js';
import { lastEdit } from '../../resources/last-edit.js';
import type { Mesh } from '../../scene/mesh.js';
import { raycast } from '../../scene/queries.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Flag } from '../../scene/store.enums.js';
import { canSimplify } from './candidates.js';

const SAMPLES = 7;
/** So many of the samples must find the same mesh. */
const LEAST_HITS = 3;
/** As shares of a mesh's radius: the widest gap that is looked for, and one that is no gap at all. */
const REACH = 0.05;
const TOUCHING = 1e-5;
/** The cosine between the normals of two layers. */
const PARALLEL = 0.95;
/** Both layers stray, and by a little more than the simplifier's estimate. */
const SHARE_OF_GAP = 0.3;
/** A mesh whose box is thinner than this share of its radius may be a decal or a rug. */
const FLAT = 0.1;
/** A ray would have to build a larger mesh's search tree, which stalls a frame. */
const MOST_TRIANGLES = 100_000;
/** Looking at a slot is about so much cheaper than probing a mesh. */
const SLOTS_PER_PROBE = 128;
const GOLDEN_RATIO = 0.618034;

/** The state of the search in one scene. It holds nothing of the scene. */
export class CloseLayers {
  /** By slot: the `addedAt` of the mesh that was probed, and of the one that its limit is for. */
  #probed: Float64Array = new Float64Array(0);
  #limited: Float64Array = new Float64Array(0);
  #nextSlot = 0;
  /** The version of the scene's meshes when the present round of the slots began, and when the last whole one did. */
  #roundVersion = -1;
  #finishedVersion = -1;

  /** Probes up to `count` of the meshes that are new. Returns whether none is left. */
  probe(store: SceneStore, count: number): boolean {
    if (this.#finishedVersion === store.meshes.version) return true;
    const { length } = store.nodes;
    this.#probed = grown(this.#probed, length);
    this.#limited = grown(this.#limited, length);
    if (this.#nextSlot === 0) this.#roundVersion = store.meshes.version;
    for (let work = count * SLOTS_PER_PROBE; work > 0 && this.#nextSlot < length; work--) {
      const slot = this.#nextSlot++;
      if (this.#probed[slot] === store.addedAt[slot]) continue;
      this.#probed[slot] = store.addedAt[slot];
      if (store.batchKeys.bySlot[slot] === 0 || !store.nodes[slot]) continue;
      if (this.#limited[slot] !== store.addedAt[slot] && slot < store.errorLimits.length)
        store.errorLimits[slot] = 0;
      if (!mayBeLayer(store.nodes[slot] as Mesh)) continue;
      this.#probeMesh(store, slot);
      work -= SLOTS_PER_PROBE;
    }
    if (this.#nextSlot < length) return false;
    this.#nextSlot = 0;
    this.#finishedVersion = this.#roundVersion;
    return this.#finishedVersion === store.meshes.version;
  }

  #probeMesh(store: SceneStore, slot: number): void {
    const mesh = store.nodes[slot] as Mesh;
    const reach = REACH * store.octree.spheres[4 * slot + 3];
    const filter = (other: Mesh): boolean =>
      other !== mesh &&
      !other.skin &&
      other.geometry.triangleCount <= MOST_TRIANGLES &&
      (canSimplify(other.geometry) || canSimplify(mesh.geometry));
    const gapsTo = new Map<Mesh, number[]>();
    for (const [index, triangle] of samplesOf(mesh.geometry).entries()) {
      if (gapsTo.size === 0 && index > SAMPLES - LEAST_HITS) return;
      const { point, normal } = placeOf(store, slot, triangle);
      if (!(vec3.length(normal) > 0.5 && reach > 0)) continue;
      const origin = vec3.scaleAndAdd(point, point, normal, reach);
      const hit = raycast(
        store,
        origin,
        normal.map((value) => -value),
        { filter, maxDistance: 2 * reach },
      );
      if (!hit || vec3.dot(hit.normal, normal) < PARALLEL) continue;
      const gap = Math.abs(hit.distance - reach);
      if (gap > (TOUCHING / REACH) * reach) gapsTo.set(hit.mesh, [...(gapsTo.get(hit.mesh) ?? []), gap]);
    }
    for (const [other, gaps] of gapsTo) {
      if (gaps.length < LEAST_HITS) continue;
      for (const layer of [slot, other._slot]) this.#limit(store, layer, SHARE_OF_GAP * Math.min(...gaps));
    }
  }

  #limit(store: SceneStore, slot: number, metres: number): void {
    const limits = (store.errorLimits = grown(store.errorLimits, store.nodes.length));
    const before = this.#limited[slot] === store.addedAt[slot] ? limits[slot] : Infinity;
    limits[slot] = Math.min(before, metres / store.octree.spheres[4 * slot + 3]);
    this.#limited[slot] = store.addedAt[slot];
    lastEdit.geometry = nextVersion();
  }
}

function mayBeLayer({ geometry, skin }: Mesh): boolean {
  if (geometry.mode !== 'triangles' || geometry.triangleCount === 0 || skin) return false;
  const { min, max, radius } = geometry._bounds;
  return canSimplify(geometry) || [0, 1, 2].some((axis) => max[axis] - min[axis] < FLAT * radius);
}

const samples = new WeakMap<Geometry, { version: number; triangles: number[] }>();

/** Triangles that are spread over the geometry by area. A large one may come several times. */
function samplesOf(geometry: Geometry): number[] {
  const known = samples.get(geometry);
  if (known?.version === geometry._version) return known.triangles;
  // A few hundred candidates stand for all, so that a large geometry costs no more.
  const count = Math.min(geometry.triangleCount, 256);
  const candidates = Array.from({ length: count }, (_, i) =>
    count === geometry.triangleCount ? i : Math.floor(((i * GOLDEN_RATIO) % 1) * geometry.triangleCount),
  );
  let area = 0;
  const ends = candidates.map(
    (triangle) => (area += vec3.length(areaVectorOf(cornersOf(geometry, triangle)))),
  );
  const triangles = Array.from(
    { length: SAMPLES },
    (_, i) => candidates[ends.findIndex((end) => end >= ((i + 0.5) / SAMPLES) * area)] ?? 0,
  );
  samples.set(geometry, { version: geometry._version, triangles });
  return triangles;
}

function cornersOf({ positions, indices }: Geometry, triangle: number): Float64Array[] {
  return [0, 1, 2].map((corner) => {
    const vertex = indices?.[3 * triangle + corner] ?? 3 * triangle + corner;
    return Float64Array.from(positions.subarray(3 * vertex, 3 * vertex + 3));
  });
}

function areaVectorOf([a, b, c]: Float64Array[]): Float64Array {
  const [first, second] = [b, c].map((corner) => corner.map((value, axis) => value - a[axis]));
  return vec3.cross(first, first, second) as Float64Array;
}

/** A triangle's centroid and normal, in world space. */
function placeOf(
  store: SceneStore,
  slot: number,
  triangle: number,
): { point: Float64Array; normal: Float64Array } {
  const world = store.worldOf(slot).subarray(Affine.Size * slot);
  const corners = cornersOf((store.nodes[slot] as Mesh).geometry, triangle).map(([x, y, z]) =>
    new Float64Array(3).map(
      (_, axis) =>
        world[axis] * x + world[3 + axis] * y + world[6 + axis] * z + world[Affine.Translation + axis],
    ),
  );
  if (store.flags[slot] & Flag.Mirrored) corners.reverse();
  const normal = areaVectorOf(corners);
  vec3.normalize(normal, normal);
  return {
    point: corners[0].map((value, axis) => (value + corners[1][axis] + corners[2][axis]) / 3),
    normal,
  };
}
