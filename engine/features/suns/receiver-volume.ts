import { CameraState } from '../../render/visibility/camera-state.js';
import { FILTER_MARGIN } from '../shadows/shadow-map.js';
import type { Interval } from './scene-extent.js';

/** How far receivers may rise or sink before the map must be redrawn, as a share of the reach. */
const HEADROOM = 0.01;
/** In opposite pairs: the view's four sides, the least and greatest depth, and the least and greatest height. */
const BOUNDS = 8;

/** The planes around the receivers, and the dot product of each one's inward normal with the direction to the sun. */
const bounds = /* @__PURE__ */ new Float64Array(4 * BOUNDS);
const facings = /* @__PURE__ */ new Float64Array(BOUNDS);
const plane = /* @__PURE__ */ new Float64Array(4);

/** Where the receivers that sample a map lie. */
export interface Receivers {
  /** Their least and greatest distance from the viewer. */
  readonly start: number;
  readonly reach: number;
  /**
   * Their range along the world's Y axis. It stops the volume of a view that looks down from extending under
   * the ground.
   */
  readonly heights: Interval;
}

/** The part of a perspective view that holds the receivers of a sun's map. Only casters that can shade it need be drawn. */
export class ReceiverVolume {
  readonly #viewer = new CameraState();
  #start = 0;
  #reach = Infinity;
  #lowest = 0;
  #highest = 0;

  set(viewer: CameraState, { start, reach, heights }: Receivers): void {
    this.#viewer.copy(viewer);
    this.#start = start;
    this.#reach = reach;
    this.#lowest = heights.min - HEADROOM * reach;
    this.#highest = heights.max + HEADROOM * reach;
  }

  holds(viewer: CameraState, { start, reach, heights }: Receivers): boolean {
    const isWithin = start >= this.#start && heights.min >= this.#lowest && heights.max <= this.#highest;
    return isWithin && reach === this.#reach && viewer.equals(this.#viewer);
  }

  /**
   * Narrows a sun's frustum to this volume swept towards the sun, which holds every caster that can shadow
   * it. Planes whose inward normal faces the sun still bound the swept volume. Each other plane is replaced
   * by planes that are parallel to the light and pass through its edges with those (Fourier-Motzkin
   * elimination).
   */
  trim({ frustum, axes, halfWidth }: CameraState, mapSize: number): void {
    this.#writeBounds();
    for (let i = 0; i < BOUNDS; i++) {
      bounds[4 * i + 3] += (FILTER_MARGIN * 2 * halfWidth) / mapSize;
      facings[i] = bounds[4 * i] * axes[6] + bounds[4 * i + 1] * axes[7] + bounds[4 * i + 2] * axes[8];
    }
    for (let facing = 0; facing < BOUNDS; facing++) {
      if (facings[facing] < 0) continue;
      for (let i = 0; i < 4; i++) plane[i] = bounds[4 * facing + i];
      frustum.add(plane);
      for (let averted = 0; averted < BOUNDS; averted++) {
        // Opposite bounds meet only outside the region.
        if (facings[averted] >= 0 || averted === (facing ^ 1)) continue;
        for (let i = 0; i < 4; i++) {
          plane[i] = facings[facing] * bounds[4 * averted + i] - facings[averted] * bounds[4 * facing + i];
        }
        // Parallel planes never meet.
        if (Math.abs(plane[0]) + Math.abs(plane[1]) + Math.abs(plane[2]) > 1e-6) frustum.add(plane);
      }
    }
  }

  #writeBounds(): void {
    const { frustum, axes, position, halfWidth, halfHeight, far } = this.#viewer;
    // The frustum starts with its four sides.
    for (let i = 0; i < 16; i++) bounds[i] = frustum.planes[i];
    const ofEye = axes[6] * position[0] + axes[7] * position[1] + axes[8] * position[2];
    for (let axis = 0; axis < 3; axis++) {
      bounds[16 + axis] = -axes[6 + axis];
      bounds[20 + axis] = axes[6 + axis];
      bounds[24 + axis] = axis === 1 ? 1 : 0;
      bounds[28 + axis] = -bounds[24 + axis];
    }
    // For a given distance, depth is least in the view's corners.
    bounds[19] = ofEye - this.#start / Math.sqrt(1 + halfWidth ** 2 + halfHeight ** 2);
    bounds[23] = Math.min(this.#reach, far) - ofEye;
    bounds[27] = -this.#lowest;
    bounds[31] = this.#highest;
  }
}
