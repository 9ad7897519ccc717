/*
 * The layout of a sun's stable cascades. They are spheres around the viewer, with radii from a fixed
 * geometric series, snapped to a grid that is fixed in the world. So neither moving, turning nor a new field
 * of view shifts a texel, and edges do not shimmer. The scene decides only which cascades of the series are
 * needed. A cascade that could hold all the casters is fitted to them.
 */
import * as mat3 from 'gl-matrix/esm/mat3.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { aimBasis } from '../../math/transform.js';
import type { RenderState } from '../../render/view/render-state.js';
import { CameraState } from '../../render/visibility/camera-state.js';
import type { Light } from '../lighting/light.js';
import type { Receivers } from './receiver-volume.js';
import {
  findPivot,
  measureCasters,
  measureReceivers,
  ReceiverExtent,
  type Interval,
} from './scene-extent.js';
import type { SunShadowMap } from './sun-shadow-map.js';

export const CASCADES_OF_A_SUN = 8;
/** Cascade n has a radius of 1.1 x 3^n metres. Cascade 7, at 2,406 m, is always used if receivers reach that far. */
const FIRST_RADIUS = 1.1;
const RADIUS_RATIO = 3;
const SURE_INDEX = 7;
/** The first index of an orthographic view's cascades, so that they never match a perspective view's. */
const ORTHOGRAPHIC_INDICES = 1000;
/** The index of a cascade that is fitted to all the casters. */
const ALL_CASTERS = 2000;
/** Where a cascade starts to fade into the next, as in suns/suns.glsl. */
const FADE = 0.85;
/** A cascade is snapped to steps of this share of its side, so that its map stays valid while the viewer moves a little. */
const STEP = 1 / 32;
/** The margin around a cascade's sphere, for that snapping and for the PCF kernel. */
const MARGIN = 1.08;
/**
 * Below this tangent of half the field of view (a 25° lens), cascades bound slices of the frustum in place of
 * surrounding the viewer.
 */
const ZOOMED = 0.22;
/**
 * The snapping grid's origin follows a sun that moves further than this, so that a scene that is moved as a
 * whole looks the same.
 */
const ANCHOR_RANGE = 1000;

/** In radians. A sun that turns further in one frame has been set anew, and its picture owes nothing to the last. */
const GRADUAL_TURN = 0.02;

const UP = /* @__PURE__ */ Float64Array.of(0, 1, 0);
const forward = /* @__PURE__ */ new Float64Array(3);
const point = /* @__PURE__ */ new Float64Array(3);
const anchors = /* @__PURE__ */ new WeakMap<Light, Float64Array>();

export class SunCascade implements Receivers {
  /** Its index in the series, which identifies it from frame to frame. */
  index = 0;
  start = 0;
  reach = 0;
  heights: Interval = { min: 0, max: 0 };
  /** The cascade is used within `reach` of the point at this depth on the view's axis. */
  focus = 0;
  /** The radius of the sphere that the map covers. */
  radius = 0;
  /** A point of the grid that it snaps to, once a turn of the sun has moved that off the sun's own. */
  anchor: Float64Array | null = null;
  readonly aim = new CameraState();
  map: SunShadowMap | null = null;
}

/** One sun's cascades for one view. */
export class SunCascades {
  /** Near to far. */
  cascades: SunCascade[] = [];
  #previous: SunCascade[] = [];
  /** The sun's axes, at the origin of its grid. */
  readonly #grid = new CameraState();
  readonly #smallReceivers = new ReceiverExtent();
  readonly #casters: Interval[] = [0, 1, 2].map(() => ({ min: 0, max: 0 }));
  /** The radius of a map that would hold every caster. */
  #casterRadius = Infinity;

  plan(sun: Light, state: RenderState, receivers: ReceiverExtent): void {
    this.#previous = this.cascades;
    this.cascades = [];
    this.#orient(sun, state);
    const [across, up] = this.#casters;
    measureCasters(state, this.#grid, this.#casters);
    this.#casterRadius = Math.max(across.max - across.min, up.max - up.min) / 2;
    if (this.#casterRadius > 0 && receivers.min <= receivers.max) {
      if (state._camera.orthographic) this.#planOrthographic(state, receivers);
      else this.#planPerspective(state._camera, receivers);
    }
  }

  #orient(sun: Light, state: RenderState): void {
    const oldAnchor = this.#grid.position.slice();
    const oldAxes = this.#grid.axes.slice();
    sun.getWorldPosition(point);
    let anchor = anchors.get(sun);
    if (!anchor || vec3.distance(anchor, point) > ANCHOR_RANGE) anchors.set(sun, (anchor = point.slice()));
    this.#grid.position.set(anchor);
    aimBasis(this.#grid.axes, sun._worldForward(forward), UP);
    const hasJumped = !vec3.exactEquals(oldAnchor, anchor);
    if (!hasJumped && oldAxes.every((value, i) => value === this.#grid.axes[i])) return;

    // A grid that turned about a distant origin would sweep its texels past the casters, and their edges would flicker.
    const turn = mat3.multiply(oldAxes, this.#grid.axes, mat3.transpose(oldAxes, oldAxes));
    const isGradual = !hasJumped && turn[0] + turn[4] + turn[8] > 1 + 2 * Math.cos(GRADUAL_TURN);
    for (const cascade of this.#previous) {
      const pivot = findPivot(point, state, cascade.reach, forward);
      const moved = vec3.subtract(new Float64Array(3), cascade.anchor ?? anchor, pivot);
      cascade.anchor = isGradual
        ? (vec3.add(moved, pivot, vec3.transformMat3(moved, moved, turn)) as Float64Array)
        : null;
    }
  }

  #planPerspective(viewer: CameraState, receivers: ReceiverExtent): void {
    const nearest = indexFor(receivers.min);
    const last = Math.min(indexFor(receivers.max / FADE), Math.max(SURE_INDEX, nearest + SURE_INDEX - 1));
    const first = Math.max(nearest, last - CASCADES_OF_A_SUN + 1);
    for (let index = first; index <= last; index++) {
      const reach = FIRST_RADIUS * RADIUS_RATIO ** index;
      const firstUsedAt = index === first ? 0 : (FADE * reach) / RADIUS_RATIO;
      const start = Math.max(receivers.min, firstUsedAt);
      const end = Math.min(receivers.max, reach);
      const zoomedRadius = viewer.halfHeight < ZOOMED ? encloseSlice(viewer, start, end) : Infinity;
      if (this.#casterRadius <= Math.min(reach, zoomedRadius)) return this.#addForCasters();
      const cascade = this.#add(index);
      const followsView = zoomedRadius < reach / 2;
      cascade.start = firstUsedAt;
      cascade.reach = reach;
      cascade.heights = receivers.heights;
      cascade.radius = followsView ? steadyRadius(cascade, zoomedRadius) : reach;
      this.#place(cascade, this.#grid.toOwnSpace(point, followsView ? point : viewer.position));
    }
  }

  /**
   * In an orthographic view, near things are no larger on screen, and the ground may be unbounded. So its
   * cascades are centred on the nearest receivers that are small enough to fit in the view.
   */
  #planOrthographic(state: RenderState, receivers: ReceiverExtent): void {
    const viewer = state._camera;
    const corner = Math.hypot(viewer.halfWidth, viewer.halfHeight);
    const small = this.#smallReceivers;
    measureReceivers(state, small, corner);
    const { min, max } = small.min <= small.max ? small : receivers;
    const halfDepth = Math.min((max - min) / 2, 1.5 * corner);
    const focus = min + halfDepth;
    const farthest = Math.hypot(corner, Math.max(receivers.max - focus, focus - receivers.min));
    let needed = Math.hypot(corner, halfDepth) / FADE;
    for (let index = 0; index < CASCADES_OF_A_SUN; index++) {
      if (this.#casterRadius <= needed) return this.#addForCasters();
      const cascade = this.#add(ORTHOGRAPHIC_INDICES + index);
      cascade.focus = focus;
      cascade.reach = cascade.radius = steadyRadius(cascade, needed);
      this.#place(cascade, this.#grid.toOwnSpace(point, pointAhead(viewer, focus)));
      if (FADE * cascade.reach >= farthest) return;
      needed = RADIUS_RATIO * cascade.reach;
    }
  }

  #addForCasters(): void {
    const cascade = this.#add(ALL_CASTERS);
    const [across, up, towardsSun] = this.#casters;
    cascade.reach = Infinity;
    cascade.radius = steadyRadius(cascade, this.#casterRadius);
    point[0] = (across.min + across.max) / 2;
    point[1] = (up.min + up.max) / 2;
    point[2] = towardsSun.min + cascade.radius;
    this.#place(cascade, point);
  }

  #add(index: number): SunCascade {
    const cascade = this.#previous.find((previous) => previous.index === index) ?? new SunCascade();
    cascade.index = index;
    cascade.focus = 0;
    this.cascades.push(cascade);
    return cascade;
  }

  /** Snaps a cascade to the grid, and aims its camera. `center` is in the grid's space. */
  #place({ aim, radius, anchor }: SunCascade, center: Float64Array): void {
    const half = MARGIN * radius;
    const step = 2 * half * STEP;
    const origin = this.#grid.toOwnSpace([0, 0, 0], anchor ?? this.#grid.position);
    for (let axis = 0; axis < 3; axis++)
      aim.position[axis] = origin[axis] + step * Math.round((center[axis] - origin[axis]) / step);
    vec3.transformMat3(aim.position, aim.position, this.#grid.axes);
    vec3.add(aim.position, this.#grid.position, aim.position);
    aim.axes.set(this.#grid.axes);
    aim.orthographic = true;
    aim.halfWidth = aim.halfHeight = aim.far = half;
    aim.near = -Infinity;
  }
}

function indexFor(distance: number): number {
  return Math.ceil(Math.log(distance / FIRST_RADIUS) / Math.log(RADIUS_RATIO));
}

/**
 * A radius of at least `needed`. A new radius shifts every texel, so the old one is kept while it is less
 * than twice too large.
 */
function steadyRadius({ radius }: SunCascade, needed: number): number {
  if (needed <= radius && needed > radius / 2) return radius;
  return 2 ** (Math.ceil(2 * Math.log2(1.1 * needed)) / 2);
}

function pointAhead({ position, axes }: CameraState, depth: number): Float64Array {
  for (let axis = 0; axis < 3; axis++) point[axis] = position[axis] - depth * axes[6 + axis];
  return point;
}

/** Returns the radius of a sphere around the frustum slice between two distances, and leaves its centre in `point`. */
function encloseSlice(viewer: CameraState, start: number, end: number): number {
  const cosine = 1 / Math.hypot(1, viewer.halfWidth, viewer.halfHeight);
  const depth = Math.min((start + end) / (2 * cosine), end * cosine);
  pointAhead(viewer, depth);
  const toRim = (distance: number): number =>
    Math.sqrt(distance ** 2 - 2 * distance * depth * cosine + depth ** 2);
  return Math.max(toRim(start), toRim(end));
}
