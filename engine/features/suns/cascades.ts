/*
 * Where a sun's maps lie. They are spheres around the viewer, with radii from a fixed ladder, snapped to a grid
 * that is fixed in the world. So neither moving, turning nor a new field of view shifts a texel, and edges do not
 * crawl. The scene decides only which rungs are needed, and a map that can hold all the casters shrinks to them.
 */
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { aimBasis } from '../../math/transform.js';
import { CameraState } from '../../render/visibility/camera-state.js';
import type { RenderState } from '../../render/view/render-state.js';
import type { Cascade } from '../../render/view-shadows.js';
import type { Light } from '../lighting/light.js';
import type { Receivers } from './receiver-volume.js';
import { measureCasters, measureReceivers, ReceiverExtent, type Interval } from './scene-extent.js';
import type { ShadowMap } from '../shadows/shadow-map.js';

export const CASCADES_OF_A_SUN = 7;
/** The ladder is 1.1 x 3^rung metres. Its rung 7, at 2,406 m, is always reached if there are receivers there. */
const RUNG_0 = 1.1;
const RUNG_RATIO = 3;
const SURE_RUNG = 7;
/** Where the numbers of an orthographic view's rungs start, clear of the others. */
const FLAT_RUNGS = 1000;
/** The rung of a map that holds every caster. */
const ALL_CASTERS = 2000;
/** Where a cascade starts to fade into the next, as in light/shadows.glsl. */
const FADE = 0.85;
/** A map moves in steps of this share of its side, so that it lasts while the viewer moves a little. */
const STEP = 1 / 32;
/** Room around what a map must hold, for that step and for the filter. */
const MARGIN = 1.08;
/** Below this tangent of half the field of view (25°), maps follow the narrow view in place of surrounding it. */
const ZOOMED = 0.22;
/** A sun that has gone further than this takes its grid along, so a scene that is moved whole looks the same. */
const ANCHOR_RANGE = 1000;

const UP = /* @__PURE__ */ Float64Array.of(0, 1, 0);
const forward = /* @__PURE__ */ new Float64Array(3);
const point = /* @__PURE__ */ new Float64Array(3);
const anchors = /* @__PURE__ */ new WeakMap<Light, Float64Array>();

export class SunCascade implements Cascade, Receivers {
  /** What tells it from the sun's others from frame to frame. */
  rung = 0;
  start = 0;
  reach = 0;
  heights: Interval = { min: 0, max: 0 };
  focus = 0;
  /** Of the sphere that the map holds. */
  radius = 0;
  readonly aim = new CameraState();
  map: ShadowMap | null = null;

  get camera(): CameraState {
    return this.map!.camera;
  }

  get layer(): number {
    return this.map!.layer;
  }
}

/** One sun's cascades for one view. */
export class SunCascades {
  /** Near to far. */
  readonly cascades: SunCascade[] = [];
  readonly #previous: SunCascade[] = [];
  /** The sun's axes, at the origin of its grid. */
  readonly #grid = new CameraState();
  readonly #things = new ReceiverExtent();
  readonly #casters: Interval[] = [0, 1, 2].map(() => ({ min: 0, max: 0 }));
  /** Of a map that would hold every caster. */
  #casterRadius = Infinity;

  plan(sun: Light, state: RenderState, receivers: ReceiverExtent): void {
    while (this.cascades.length > 0) this.#previous.push(this.cascades.pop()!);
    this.#orient(sun);
    const across = this.#casters[0];
    const up = this.#casters[1];
    measureCasters(state, this.#grid, this.#casters);
    this.#casterRadius = Math.max(across.max - across.min, up.max - up.min) / 2;
    if (this.#casterRadius > 0 && receivers.min <= receivers.max) {
      if (state._camera.orthographic) this.#planFlat(state, receivers);
      else this.#planLadder(state._camera, receivers);
    }
    while (this.#previous.length > 0) this.#previous.pop();
  }

  #orient(sun: Light): void {
    sun.getWorldPosition(point);
    let anchor = anchors.get(sun);
    if (!anchor || vec3.distance(anchor, point) > ANCHOR_RANGE) anchors.set(sun, (anchor = point.slice()));
    this.#grid.position.set(anchor);
    aimBasis(this.#grid.axes, sun._worldForward(forward), UP);
  }

  #planLadder(viewer: CameraState, receivers: ReceiverExtent): void {
    const nearest = rungFor(receivers.min);
    const last = Math.min(
      rungFor(receivers.max / FADE),
      Math.max(SURE_RUNG, nearest + CASCADES_OF_A_SUN - 1),
    );
    const first = Math.max(nearest, last - CASCADES_OF_A_SUN + 1);
    for (let rung = first; rung <= last; rung++) {
      const reach = RUNG_0 * RUNG_RATIO ** rung;
      const firstUsedAt = rung === first ? 0 : (FADE * reach) / RUNG_RATIO;
      const start = Math.max(receivers.min, firstUsedAt);
      const end = Math.min(receivers.max, reach);
      const zoomedRadius = viewer.halfHeight < ZOOMED ? encloseSlice(viewer, start, end) : Infinity;
      if (this.#casterRadius <= Math.min(reach, zoomedRadius)) return this.#addForCasters();
      const cascade = this.#add(rung);
      const followsView = zoomedRadius < reach / 2;
      cascade.start = firstUsedAt;
      cascade.reach = reach;
      cascade.heights = receivers.heights;
      cascade.radius = followsView ? steadyRadius(cascade, zoomedRadius) : reach;
      this.#place(cascade, this.#grid.toOwnSpace(point, followsView ? point : viewer.position));
    }
  }

  /**
   * An orthographic view has no near part that matters most, and its ground may run on for ever. Its ladder
   * starts around the nearest things that are small enough to be seen whole.
   */
  #planFlat(state: RenderState, receivers: ReceiverExtent): void {
    const viewer = state._camera;
    const corner = Math.hypot(viewer.halfWidth, viewer.halfHeight);
    const things = this.#things;
    measureReceivers(state, things, corner);
    const { min, max } = things.min <= things.max ? things : receivers;
    const halfDepth = Math.min((max - min) / 2, 1.5 * corner);
    const focus = min + halfDepth;
    const farthest = Math.hypot(corner, Math.max(receivers.max - focus, focus - receivers.min));
    let needed = Math.hypot(corner, halfDepth) / FADE;
    for (let rung = 0; rung < CASCADES_OF_A_SUN; rung++) {
      if (this.#casterRadius <= needed) return this.#addForCasters();
      const cascade = this.#add(FLAT_RUNGS + rung);
      cascade.focus = focus;
      cascade.reach = cascade.radius = steadyRadius(cascade, needed);
      this.#place(cascade, this.#grid.toOwnSpace(point, pointAhead(viewer, focus)));
      if (FADE * cascade.reach >= farthest) return;
      needed = RUNG_RATIO * cascade.reach;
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

  #add(rung: number): SunCascade {
    let cascade: SunCascade | undefined;
    for (const previous of this.#previous) if (previous.rung === rung) cascade = previous;
    cascade ??= new SunCascade();
    cascade.rung = rung;
    cascade.focus = 0;
    this.cascades.push(cascade);
    return cascade;
  }

  /** Takes the centre along the grid's axes. */
  #place({ aim, radius }: SunCascade, center: Float64Array): void {
    const half = MARGIN * radius;
    const step = 2 * half * STEP;
    for (let axis = 0; axis < 3; axis++) aim.position[axis] = step * Math.round(center[axis] / step);
    vec3.transformMat3(aim.position, aim.position, this.#grid.axes);
    vec3.add(aim.position, this.#grid.position, aim.position);
    aim.axes.set(this.#grid.axes);
    aim.orthographic = true;
    aim.halfWidth = aim.halfHeight = aim.far = half;
    aim.near = -Infinity;
  }
}

function rungFor(distance: number): number {
  return Math.ceil(Math.log(distance / RUNG_0) / Math.log(RUNG_RATIO));
}

/** At least `needed`. A new radius moves every texel, so the old one stays for as long as it is good enough. */
function steadyRadius({ radius }: SunCascade, needed: number): number {
  if (needed <= radius && needed > radius / 2) return radius;
  return 2 ** (Math.ceil(2 * Math.log2(1.1 * needed)) / 2);
}

function pointAhead({ position, axes }: CameraState, depth: number): Float64Array {
  for (let axis = 0; axis < 3; axis++) point[axis] = position[axis] - depth * axes[6 + axis];
  return point;
}

/** Gives the radius of a sphere around the view between two distances, and leaves its centre in `point`. */
function encloseSlice(viewer: CameraState, start: number, end: number): number {
  const cosine = 1 / Math.hypot(1, viewer.halfWidth, viewer.halfHeight);
  const depth = Math.min((start + end) / (2 * cosine), end * cosine);
  pointAhead(viewer, depth);
  const toRim = (distance: number): number =>
    Math.sqrt(distance ** 2 - 2 * distance * depth * cosine + depth ** 2);
  return Math.max(toRim(start), toRim(end));
}
