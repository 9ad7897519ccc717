/*
 * Finds the ground under a billboard light. A ray along the lamp's -Y may hit its pole, the block that the
 * pole stands on, and the road. A surface counts as ground if it is reflective and extends further sideways
 * than a support would.
 */
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { aimBasis } from '../../math/transform.js';
import type { Material } from '../../resources/material.js';
import type { Mesh } from '../../scene/mesh.js';
import type { Hit } from '../../scene/queries.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { StandardMaterial } from '../lighting/standard-material.js';
import { Probes } from './probes.js';

/** A plane that a lamp is mirrored in, in world space. */
export interface Ground {
  readonly point: Float64Array;
  readonly normal: Float64Array;
  /** The mesh that it was found on, and that mesh's version at the time. */
  readonly mesh: Mesh | null;
  readonly meshVersion: number;
}

/** The origin, direction and range of a search for ground. */
export interface GroundQuery {
  readonly position: Float64Array;
  readonly down: Float64Array;
  range: number;
  /** A plane that the user gave, which overrides the one that is found. */
  plane: { readonly point: ArrayLike<number>; readonly normal: ArrayLike<number> } | null;
}

/**
 * The search is repeated once its origin has moved by this share of its height, or its direction has turned
 * by about 5°.
 */
const LEEWAY = 0.1;
const SAME_TILT = 0.996;
/** A search reaches further than the lamp's range, so that a lamp that fades in needs few searches. */
const SPARE_RANGE = 2;
const LEAST_RANGE = 20;

export function createGroundQuery(): GroundQuery {
  return { position: new Float64Array(3), down: new Float64Array(3), range: 0, plane: null };
}

/** The cached ground planes under a billboard light or an eye. */
export class Grounds {
  planes: Ground[] = [];
  hasSupport = false;
  readonly #last = createGroundQuery();
  #leeway = -1;
  #meshesVersion = -1;
  readonly #probes = new Probes();

  /**
   * Whether the cached planes are still valid: the query is nearly the same, and the meshes that were hit are
   * unchanged.
   */
  isValidFor(store: SceneStore, { position, down, range, plane }: GroundQuery): boolean {
    const last = this.#last;
    if (plane !== last.plane || range > last.range) return false;
    if (vec3.distance(position, last.position) > this.#leeway) return false;
    for (const { mesh, meshVersion } of this.planes) {
      if (mesh && (mesh._store !== store || store.slotVersions[mesh._slot] !== meshVersion)) return false;
    }
    return vec3.dot(down, last.down) > SAME_TILT;
  }

  /** Whether a mesh that the search hit has changed, or one that has changed now lies on one of its rays. */
  mayHaveChanged(store: SceneStore): boolean {
    return this.#probes.mayHaveChanged(store);
  }

  /** Whether any mesh has been added or removed since that was last asked, or since the search. */
  haveMeshesChanged({ meshes }: SceneStore): boolean {
    const seen = this.#meshesVersion;
    return (this.#meshesVersion = meshes.version) !== seen;
  }

  search(store: SceneStore, { position, down, range, plane }: GroundQuery): void {
    const last = this.#last;
    last.position.set(position);
    last.down.set(down);
    last.range = Math.max(SPARE_RANGE * range, LEAST_RANGE);
    last.plane = plane;
    this.#meshesVersion = store.meshes.version;
    const probes = this.#probes;
    probes.begin(store);

    const given = plane && facing(plane, position);
    // It searches even if the plane is given, since the ground's material determines how far the reflection spreads.
    let found = findGrounds(probes, position, given?.normal.map((value) => -value) ?? down, last.range);
    // A lamp may be tilted only because its arm is, so try the world's -Y too.
    if (!given && found.grounds.length === 0 && down[1] > -SAME_TILT) {
      found = findGrounds(probes, position, Float64Array.of(0, -1, 0), last.range);
    }
    const planes = found.grounds.map(({ point, normal, mesh }) => ({
      point: Float64Array.from(point),
      normal: Float64Array.from(normal),
      mesh,
      meshVersion: store.slotVersions[mesh._slot],
    }));
    this.planes = given
      ? [{ mesh: null, meshVersion: 0, ...(planes.at(-1) as Partial<Ground>), ...given }]
      : planes;
    this.hasSupport = found.hasSupport;
    this.#leeway = LEEWAY * (found.grounds.at(-1)?.distance ?? 1);
  }
}

function facing(
  plane: NonNullable<GroundQuery['plane']>,
  position: Float64Array,
): Pick<Ground, 'point' | 'normal'> {
  const point = Float64Array.from(plane.point);
  const normal = Float64Array.from(plane.normal);
  vec3.normalize(normal, normal);
  if (vec3.dot(normal, position) < vec3.dot(normal, point)) vec3.negate(normal, normal);
  return { point, normal };
}

/** The largest radius of a support, such as a pole's base, in metres. */
export const WIDEST_SUPPORT = 3;
const MOST_SURFACES = 6;
const PROBES = 8;
/** A second ground, such as a road below a platform, counts if it is at least this many times as far as the first. */
const DISTINCT = 1.15;

interface Finding {
  /** Nearest first, and at most two. `distance` is from the lamp. */
  readonly grounds: Hit[];
  readonly hasSupport: boolean;
}

export function reflects(material: Material): material is StandardMaterial {
  return (
    material instanceof StandardMaterial &&
    (material.specular > 0 || material.metallic > 0 || material.clearcoat > 0 || !!material.surface)
  );
}

function findGrounds(probes: Probes, lamp: Float64Array, down: Float64Array, range: number): Finding {
  const hits = surfacesAlong(probes, lamp, down, range);
  const shiny = hits.filter(({ mesh }) => reflects(mesh.material));
  const grounds: Hit[] = [];
  for (const hit of shiny) {
    if (grounds.length === 2 || hit.distance < DISTINCT * (grounds[0]?.distance ?? 0)) continue;
    if (hit === hits.at(-1) || extendsSideways(probes, hit)) grounds.push(hit);
  }
  // A lamp that stands on a matte surface, or beyond the edge of a track, is still reflected in the road beside it.
  const lastHit = hits.at(-1);
  const nearby =
    grounds.length === 0
      ? reflectiveGroundNearby(probes, lamp, down, lastHit?.distance ?? WIDEST_SUPPORT, range)
      : null;
  const fallback = nearby ?? lastHit;
  if (grounds.length === 0 && fallback) grounds.push(fallback);
  return { grounds, hasSupport: hits.length > 0 && hits[0].distance < 0.5 * (grounds.at(-1)?.distance ?? 0) };
}

/** The opaque surfaces along the ray that face the lamp, nearest first. */
function surfacesAlong(probes: Probes, lamp: Float64Array, down: Float64Array, range: number): Hit[] {
  const hits: Hit[] = [];
  let start = 0;
  while (hits.length < MOST_SURFACES && start < range) {
    const origin = vec3.scaleAndAdd(new Float64Array(3), lamp, down, start) as Float64Array;
    const hit = probes.cast(origin, down, range - start);
    if (!hit) break;
    hits.push({ ...hit, distance: start + hit.distance });
    start += hit.distance + 1e-3;
  }
  return hits;
}

/** The points of a ring about `center`, perpendicular to `axis`. */
function* ringAround(
  center: ArrayLike<number>,
  axis: ArrayLike<number>,
  radius: number,
): Generator<Float64Array> {
  const axes = aimBasis(new Float64Array(9), Float64Array.from(axis), Float64Array.of(0, 1, 0));
  for (let probe = 0; probe < PROBES; probe++) {
    const angle = (2 * Math.PI * probe) / PROBES;
    yield Float64Array.from(
      center,
      (value, i) => value + radius * (Math.cos(angle) * axes[i] + Math.sin(angle) * axes[3 + i]),
    );
  }
}

function extendsSideways(probes: Probes, { point, normal, distance }: Hit): boolean {
  const radius = Math.max(WIDEST_SUPPORT, distance);
  const slack = 0.1 * distance + 0.03 * radius;
  const inwards = Float64Array.from(normal, (value) => -value);
  for (const probe of ringAround(point, normal, radius)) {
    vec3.scaleAndAdd(probe, probe, inwards, -slack);
    if (probes.cast(probe, inwards, 2 * slack)) return true;
  }
  return false;
}

function reflectiveGroundNearby(
  probes: Probes,
  lamp: Float64Array,
  down: Float64Array,
  height: number,
  range: number,
): Hit | null {
  for (const probe of ringAround(lamp, down, Math.max(WIDEST_SUPPORT, height))) {
    const hit = probes.cast(probe, down, range);
    if (hit && reflects(hit.mesh.material)) return hit;
  }
  return null;
}
