import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { CameraState } from '../../render/visibility/camera-state.js';
import { ORIENTED_BOX_SIZE, writeOrientedBox } from '../../render/visibility/oriented-box.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Flag } from '../../scene/store.enums.js';

type Vector = [number, number, number];

/** How the first of two things lies to the second, for one eye. */
export type Relation = 'behind' | 'inFront' | 'coplanar' | 'apart' | 'tangled';

const VIEW_AXES: readonly Vector[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
/** Things that overlap by less than this share of their radii only touch. Their vertices are float32. */
const TOUCHING = 4e-6;

const box = /* @__PURE__ */ new Float64Array(ORIENTED_BOX_SIZE);

/** What a node occupies, in a camera's space: the part of a sphere that lies in a box with the same centre. */
export class Hull {
  readonly center: Vector = [0, 0, 0];
  readonly radius: number;
  /** The box's half-extents, as vectors. */
  readonly #halfAxes: Vector[] = [];
  /** The least and the greatest x, then y, that it covers on screen. */
  readonly #bounds: number[] = [];

  constructor(store: SceneStore, slot: number, camera: CameraState) {
    const { spheres } = store.octree;
    const flags = store.flags[slot];
    this.radius = spheres[4 * slot + 3];
    camera.toOwnSpace(this.center, spheres.subarray(4 * slot));
    const node = store.nodes[slot]!;
    const isMesh = store.meshes.geometryIds[slot] >= 0;
    const hasBox = (isMesh || !!node._writeBox) && !(flags & (Flag.Posed | Flag.FacesCamera));
    if (hasBox && isMesh) writeOrientedBox(box, store, slot);
    else if (hasBox) node._writeBox!(box);
    VIEW_AXES.forEach((viewAxis, axis) => {
      const half: Vector = [...viewAxis];
      for (let i = 0; hasBox && i < 3; i++) {
        half[i] = vec3.dot(camera.axes.subarray(3 * i), box.subarray(3 + 4 * axis));
      }
      const isFlatSide = axis === 2 && flags & Flag.FacesCamera;
      vec3.scale(half, half, hasBox ? box[6 + 4 * axis] : isFlatSide ? 0 : this.radius);
      this.#halfAxes.push(half);
    });

    const { depth, halfDepth } = this;
    const depths = [depth - halfDepth, depth + halfDepth].map((at) =>
      camera.orthographic ? 1 : Math.max(at, 1e-9),
    );
    for (let axis = 0; axis < 2; axis++) {
      const reach = this.#reachAlong(VIEW_AXES[axis]);
      const [low, high] = [this.center[axis] - reach, this.center[axis] + reach];
      this.#bounds.push(
        Math.min(low / depths[0], low / depths[1]),
        Math.max(high / depths[0], high / depths[1]),
      );
    }
  }

  get depth(): number {
    return -this.center[2];
  }

  get halfDepth(): number {
    return this.#reachAlong(VIEW_AXES[2]);
  }

  overlapsOnScreen(other: Hull): boolean {
    const own = this.#bounds;
    const others = other.#bounds;
    return own[0] < others[1] && others[0] < own[1] && own[2] < others[3] && others[2] < own[3];
  }

  /**
   * Looks for a separating plane across the view's axis, the line between the centres, and the faces of both boxes. Those
   * are not all the planes that there are, so `'tangled'` means only that none was found.
   */
  relationTo(other: Hull, isOrthographic: boolean): Relation {
    if (!this.overlapsOnScreen(other)) return 'apart';
    const tolerance = TOUCHING * (this.radius + other.radius);
    const between = vec3.subtract([0, 0, 0], other.center, this.center);
    const normal: Vector = [0, 0, 1];
    for (let candidate = 0; candidate < 8; candidate++) {
      if (candidate === 7) vec3.copy(normal, between);
      else if (candidate > 0) {
        const axes = candidate < 4 ? this.#halfAxes : other.#halfAxes;
        vec3.cross(normal, axes[candidate % 3], axes[(candidate + 1) % 3]);
      }
      if (vec3.squaredLength(vec3.normalize(normal, normal)) === 0) continue;
      // The normal points from this hull to the other.
      if (vec3.dot(normal, between) < 0) vec3.negate(normal, normal);
      const distance = vec3.dot(normal, between);
      const [reach, othersReach] = [this.#reachAlong(normal), other.#reachAlong(normal)];
      if (distance + reach + othersReach <= tolerance) return 'coplanar';
      if (distance < reach + othersReach - tolerance) continue;
      const eyeHeight = isOrthographic ? normal[2] : -vec3.dot(normal, this.center) - reach;
      return eyeHeight > 0 ? 'behind' : 'inFront';
    }
    return 'tangled';
  }

  /** How far it reaches from its centre along a unit direction. */
  #reachAlong(direction: Vector): number {
    const [x, y, z] = this.#halfAxes;
    const reach =
      Math.abs(vec3.dot(x, direction)) + Math.abs(vec3.dot(y, direction)) + Math.abs(vec3.dot(z, direction));
    return Math.min(reach, this.radius);
  }
}
