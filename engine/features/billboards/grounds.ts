import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { Mesh } from '../../scene/mesh.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { findGrounds } from './find-ground.js';

/** A plane that a lamp is mirrored in, in world space. */
export interface Ground {
  readonly point: Float64Array;
  readonly normal: Float64Array;
  /** The mesh that it was found on, and that mesh's version at the time. */
  readonly mesh: Mesh | null;
  readonly meshVersion: number;
}

/** The origin, direction and range of a search for ground. */
export interface Lookout {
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

export function createLookout(): Lookout {
  return { position: new Float64Array(3), down: new Float64Array(3), range: 0, plane: null };
}

/** The cached ground planes under a billboard light or an eye. */
export class Grounds {
  planes: Ground[] = [];
  hasSupport = false;
  readonly #last = createLookout();
  #leeway = -1;
  #meshesVersion = -1;
  #sceneVersion = -1;

  /**
   * Whether the cached planes are still valid: the query is nearly the same, and the meshes that were hit are
   * unchanged.
   */
  holdsFor(store: SceneStore, { position, down, range, plane }: Lookout): boolean {
    const last = this.#last;
    if (plane !== last.plane || range > last.range) return false;
    if (vec3.distance(position, last.position) > this.#leeway) return false;
    for (const { mesh, meshVersion } of this.planes) {
      if (mesh && (mesh._store !== store || store.slotVersions[mesh._slot] !== meshVersion)) return false;
    }
    return vec3.dot(down, last.down) > SAME_TILT;
  }

  /** Whether any mesh has been added or removed since the search. */
  missesMeshes(store: SceneStore): boolean {
    return store.meshes.version !== this.#meshesVersion;
  }

  /** Whether anything at all has changed since the search. */
  missesChanges(store: SceneStore): boolean {
    return store.version !== this.#sceneVersion || this.missesMeshes(store);
  }

  search(store: SceneStore, { position, down, range, plane }: Lookout): void {
    const last = this.#last;
    last.position.set(position);
    last.down.set(down);
    last.range = Math.max(SPARE_RANGE * range, LEAST_RANGE);
    last.plane = plane;
    this.#meshesVersion = store.meshes.version;
    this.#sceneVersion = store.version;

    const given = plane && facing(plane, position);
    // It searches even if the plane is given, since the ground's material determines how far the reflection spreads.
    let found = findGrounds(store, position, given?.normal.map((value) => -value) ?? down, last.range);
    // A lamp may be tilted only because its arm is, so try the world's -Y too.
    if (!given && found.grounds.length === 0 && down[1] > -SAME_TILT) {
      found = findGrounds(store, position, Float64Array.of(0, -1, 0), last.range);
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
  plane: NonNullable<Lookout['plane']>,
  position: Float64Array,
): Pick<Ground, 'point' | 'normal'> {
  const point = Float64Array.from(plane.point);
  const normal = Float64Array.from(plane.normal);
  vec3.normalize(normal, normal);
  if (vec3.dot(normal, position) < vec3.dot(normal, point)) vec3.negate(normal, normal);
  return { point, normal };
}
