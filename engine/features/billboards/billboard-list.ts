import * as vec3 from 'gl-matrix/esm/vec3.js';
import { grown } from '../../core/growable.js';
import type { SceneStore } from '../../scene/scene-store.js';
import type { BillboardLight } from './billboard-light.js';
import { createGroundQuery, Grounds, reflects, WIDEST_SUPPORT, type Ground } from './grounds.js';

/** As in billboards/vertex-stage.glsl. */
export const TEXELS_PER_BILLBOARD = 6;
/** Ground planes for each lamp: two under the lamp, and one under the eye. */
const MOST_GROUNDS = 3;
/** After meshes are added or removed, this many lamps in each view check their ground. */
const SEARCHES_PER_VIEW = 8;
/**
 * Facet tilts, in radians. GGX falls to 1/200 of its peak at LOBE_WIDTH times alpha. The next two allow for
 * normals without and with a normal map, and the last is the upper limit.
 */
const LOBE_WIDTH = 3.6;
const SMOOTH_TILT = 0.06;
const MAPPED_TILT = 0.28;
const MOST_TILT = 0.7;
/** Two ground planes count as the same if they differ by less than this angle, and this share of the lamp's height. */
const SAME_ANGLE = 0.03;
const SAME_HEIGHT = 0.03;
/** The most that a billboard is widened by, in radians, for a ground that curves. */
const MOST_CURVE = 0.2;
const NO_PLANE = [0, 0, 0, 1e30];

const query = /* @__PURE__ */ createGroundQuery();
const offset = /* @__PURE__ */ new Float64Array(3);

/**
 * The billboards of one view. From a low eye, the point of reflection is nearer to the eye than to the lamp.
 * So each lamp also gets a billboard for the ground under the eye, if that is a different plane.
 */
export class BillboardList {
  words: Int32Array = new Int32Array(0);
  count = 0;
  #floats: Float32Array = new Float32Array(0);
  readonly #underEye = new Grounds();
  /** The ground planes of the current lamp. */
  readonly #grounds: Ground[] = [];
  #groundCount = 0;
  #turn = 0;

  fill(lamps: readonly BillboardLight[], store: SceneStore, eye: Float64Array, exposure: number): void {
    const { length } = lamps;
    const mostWords = 4 * TEXELS_PER_BILLBOARD * MOST_GROUNDS * length;
    if (mostWords > this.#floats.length) {
      this.#floats = grown(this.#floats, mostWords);
      this.words = new Int32Array(this.#floats.buffer);
    }
    this.#lookUnderEye(lamps, store, eye);
    this.count = 0;
    // Anything that moves might become a lamp's ground, so the lamps check that in round-robin order.
    this.#turn = (this.#turn + 1) % length;
    let searches = 0;
    for (let i = 0; i < length; i++) {
      const lamp = lamps[i];
      const grounds = lamp._grounds;
      lamp._writeQuery(query, exposure);
      const hasTime = searches < SEARCHES_PER_VIEW;
      const isDue = i === this.#turn || (hasTime && grounds.haveMeshesChanged(store));
      if (isDue) searches++;
      if ((isDue && grounds.mayHaveChanged(store)) || !grounds.isValidFor(store, query))
        grounds.search(store, query);
      this.#add(lamp, eye);
    }
  }

  /** Searches along the nearest lamp's down direction, since the camera's own would change as it turns. */
  #lookUnderEye(lamps: readonly BillboardLight[], store: SceneStore, eye: Float64Array): void {
    let nearest = 0;
    let least = Infinity;
    for (let i = 0; i < lamps.length; i++) {
      lamps[i].getWorldPosition(offset);
      const distance = vec3.squaredDistance(offset, eye);
      if (distance >= least) continue;
      least = distance;
      nearest = i;
    }
    lamps[nearest]._writeQuery(query);
    query.position.set(eye);
    query.plane = null;
    const grounds = this.#underEye;
    if (grounds.mayHaveChanged(store) || !grounds.isValidFor(store, query)) grounds.search(store, query);
  }

  /** Adds the billboards of the lamp that `query` describes. */
  #add(lamp: BillboardLight, eye: Float64Array): void {
    const grounds = this.#grounds;
    const near: Ground | undefined = this.#underEye.planes[0];
    let isNearNew = !!near && !lamp.plane && heightAbove(near) > 0;
    this.#groundCount = 0;
    for (const ground of lamp._grounds.planes) {
      grounds[this.#groundCount++] = ground;
      if (isNearNew && isSamePlane(ground, near)) isNearNew = false;
    }
    if (isNearNew) grounds[this.#groundCount++] = near;
    for (let i = 0; i < this.#groundCount; i++) {
      const ground = grounds[i];
      const tilt =
        near && isSamePlane(ground, near) ? Math.max(tiltOf(ground), tiltOf(near)) : tiltOf(ground);
      this.#describe(lamp, ground, tilt, eye);
    }
  }

  #describe(lamp: BillboardLight, ground: Ground, tilt: number, eye: Float64Array): void {
    const floats = this.#floats;
    const at = 4 * TEXELS_PER_BILLBOARD * this.count++;
    const height = heightAbove(ground);
    for (let axis = 0; axis < 3; axis++) {
      floats[at + axis] = query.position[axis] - eye[axis];
      floats[at + 4 + axis] = lamp.color[axis] * lamp.intensity;
    }
    floats[at + 3] = query.range;
    floats[at + 7] = lamp.radius;
    this.#writePlane(ground, at + 8);

    floats.set(NO_PLANE, at + 16);
    floats.set(NO_PLANE, at + 20);
    let otherAt = at + 16;
    let curve = 0;
    for (let i = 0; i < this.#groundCount; i++) {
      const other = this.#grounds[i];
      if (other === ground) continue;
      this.#writePlane(other, otherAt);
      otherAt += 4;
      curve = Math.max(curve, Math.min(angleBetween(ground, other), MOST_CURVE));
    }
    const supportWidth = lamp._grounds.hasSupport ? Math.min(WIDEST_SUPPORT, 0.5 * height) : 0.1 * height;
    floats[at + 12] = Math.min(tilt + curve + lamp.radius / Math.max(height, 1e-3), MOST_TILT);
    floats[at + 13] = Math.max(3 * lamp.radius, supportWidth);
  }

  #writePlane(ground: Ground, at: number): void {
    this.#floats.set(ground.normal, at);
    this.#floats[at + 3] = heightAbove(ground);
  }
}

/** The height above a plane of the lamp that `query` describes. */
function heightAbove({ point, normal }: Ground): number {
  return vec3.dot(normal, vec3.subtract(offset, query.position, point));
}

/** The small-angle approximation. */
function angleBetween(a: Ground, b: Ground): number {
  return vec3.distance(a.normal, b.normal);
}

function isSamePlane(a: Ground, b: Ground): boolean {
  const height = heightAbove(a);
  return angleBetween(a, b) < SAME_ANGLE && Math.abs(heightAbove(b) - height) < SAME_HEIGHT * height;
}

/** The largest angle between the plane's normal and a microfacet that reflects the lamp. It sets the billboard's size. */
function tiltOf({ mesh }: Ground): number {
  const material = mesh?.material;
  if (!material || !reflects(material)) return MOST_TILT;
  const isMapped = material.normalMap || material.bumpMap || material.clearcoatNormalMap || material.surface;
  return (
    LOBE_WIDTH * material.roughness ** 2 +
    (isMapped ? MAPPED_TILT * Math.max(Math.abs(material.normalScale), 1) : SMOOTH_TILT)
  );
}
