import * as vec3 from 'gl-matrix/esm/vec3.js';
import { AFFINE_SIZE, TRANSLATION } from '../math/transform.js';
import type { Mesh } from '../scene/mesh.js';
import type { Node } from '../scene/node.js';
import { findGrounds } from './find-ground.js';

/** A plane that a lamp is mirrored in, in world space. */
export interface Ground {
  readonly point: Float64Array;
  readonly normal: Float64Array;
  /** What it was found on, and that mesh's version then. */
  readonly mesh: Mesh | null;
  readonly meshVersion: number;
}

type Lamp = Node & {
  readonly range: number;
  readonly plane: { readonly point: ArrayLike<number>; readonly normal: ArrayLike<number> } | null;
};

/** The ground is looked for again once the lamp has moved this share of its height, or tipped by about 5°. */
const LEEWAY = 0.1;
const SAME_TILT = 0.996;

const position = /* @__PURE__ */ new Float64Array(3);
const down = /* @__PURE__ */ new Float64Array(3);

/** The planes under one billboard light, kept until the lamp or they have moved. */
export class Grounds {
  planes: Ground[] = [];
  hasSupport = false;
  readonly #position = new Float64Array(3);
  readonly #down = new Float64Array(3);
  #leeway = -1;
  #given: Lamp['plane'] = null;
  #sceneVersion = -1;

  /**
   * Looks again if the lamp or its ground has changed or, where `hasTime`, if any mesh has come or gone.
   * Returns whether it did.
   */
  follow(lamp: Lamp, hasTime: boolean): boolean {
    const store = lamp._store!;
    const at = AFFINE_SIZE * lamp._slot;
    const { world } = store;
    store.resolve(lamp._slot);
    vec3.set(position, world[at + TRANSLATION], world[at + TRANSLATION + 1], world[at + TRANSLATION + 2]);
    vec3.normalize(down, vec3.set(down, -world[at + 3], -world[at + 4], -world[at + 5]));
    if (vec3.squaredLength(down) === 0) down[1] = -1;
    if (this.#holds(lamp) && !(hasTime && store.meshes.version !== this.#sceneVersion)) return false;

    this.#position.set(position);
    this.#down.set(down);
    this.#given = lamp.plane;
    this.#sceneVersion = store.meshes.version;
    this.#search(lamp);
    return true;
  }

  #holds({ plane, _store: store }: Lamp): boolean {
    if (plane !== this.#given || vec3.distance(position, this.#position) > this.#leeway) return false;
    for (const { mesh, meshVersion } of this.planes) {
      if (mesh && (mesh._store !== store || store!.slotVersions[mesh._slot] !== meshVersion)) return false;
    }
    return vec3.dot(down, this.#down) > SAME_TILT;
  }

  #search({ plane, range, _store: store }: Lamp): void {
    const given = plane && { point: Float64Array.from(plane.point), normal: Float64Array.from(plane.normal) };
    if (given) {
      vec3.normalize(given.normal, given.normal);
      if (vec3.dot(given.normal, vec3.subtract(down, position, given.point)) < 0)
        vec3.negate(given.normal, given.normal);
      vec3.negate(down, given.normal);
    }
    // With a given plane too, since the ground's material tells how far the reflection can spread.
    const { grounds, hasSupport } = findGrounds(store!, position, down, Math.max(range, 1));
    const planes = grounds.map(({ point, normal, mesh }) => ({
      point: Float64Array.from(point),
      normal: Float64Array.from(normal),
      mesh,
      meshVersion: store!.slotVersions[mesh._slot],
    }));
    this.planes = given
      ? [{ mesh: null, meshVersion: 0, ...(planes.at(-1) as Partial<Ground>), ...given }]
      : planes;
    this.hasSupport = hasSupport;
    this.#leeway = LEEWAY * (grounds.at(-1)?.distance ?? 1);
  }
}
