import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { UintList } from '../../core/growable.js';
import { Affine } from '../../math/transform.enums.js';
import type { CameraState } from '../../render/camera-state.js';
import type { RenderState } from '../../render/selecting/render-state.js';
import { isShown } from '../../render/selecting/selection.js';
import { StandardMaterial } from '../../resources/standard-material.js';
import { NONE } from '../../scene/mesh-columns.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Flag } from '../../scene/store.enums.js';

/** A scene of more nodes is too large for one map to hold, and not worth going through to find that out. */
const MOST_NODES_TO_FIT = 2048;
const SAMPLING_STEP = 256;
/** A radius as a share of the distance. Few meshes in a view can be so large. */
const LARGE_IN_VIEW = 1 / 16;

export interface Interval {
  min: number;
  max: number;
}

/** How near and how far the visible receivers are: by distance, or for an orthographic view by depth. */
export class ReceiverExtent implements Interval {
  min = 0;
  max = 0;
  readonly heights: Interval = { min: 0, max: 0 };
}

/** A mesh's box in the world: its centre, then a unit axis and half its length along it, three times. */
const box = /* @__PURE__ */ new Float64Array(15);
const offset = /* @__PURE__ */ new Float64Array(3);
/** Along the box's axes: the way to it from the eye, and the camera's axes. */
const toBox = /* @__PURE__ */ new Float64Array(3);
const right = /* @__PURE__ */ new Float64Array(3);
const up = /* @__PURE__ */ new Float64Array(3);
const back = /* @__PURE__ */ new Float64Array(3);
const depths: Interval = { min: 0, max: 0 };
const ofSphere: Interval = { min: 0, max: 0 };

/** It passes over receivers whose radius is above `largest`, and leaves `min` above `max` if there are none. */
export function measureReceivers(
  { _scene, _selection, _camera: camera }: RenderState,
  out: ReceiverExtent,
  largest = Infinity,
): void {
  const store = _scene._store;
  out.min = out.heights.min = Infinity;
  out.max = out.heights.max = -Infinity;
  // A queue runs from near to far or back, so nearly every mesh would widen the range. A few samples settle it first.
  for (let step = SAMPLING_STEP; step >= 1; step /= SAMPLING_STEP) {
    for (let queue = 0; queue < _selection.queues.length; queue++) {
      const slots = _selection.queues[queue];
      for (let i = 0; (i = findOutlier(slots, i, step, store, camera, out)) < slots.length; i += step) {
        const slot = slots.items[i];
        if (store.octree.spheres[4 * slot + 3] <= largest && isReceiver(store, slot))
          widen(out, store, slot, camera);
      }
    }
  }
}

/** The first of `slots` from `start` on whose sphere reaches out of `range`, which it leaves in `ofSphere`. */
function findOutlier(
  { items, length }: UintList,
  start: number,
  step: number,
  { octree: { spheres } }: SceneStore,
  { position, axes, orthographic }: CameraState,
  { min, max, heights: { min: lowest, max: highest } }: ReceiverExtent,
): number {
  for (let i = start; i < length; i += step) {
    const at = 4 * items[i];
    const x = spheres[at] - position[0];
    const y = spheres[at + 1] - position[1];
    const z = spheres[at + 2] - position[2];
    const middle = orthographic
      ? -(axes[6] * x + axes[7] * y + axes[8] * z)
      : Math.sqrt(x * x + y * y + z * z);
    const radius = spheres[at + 3];
    const isLevel = spheres[at + 1] - radius >= lowest && spheres[at + 1] + radius <= highest;
    if (isLevel && middle - radius >= min && middle + radius <= max) continue;
    ofSphere.min = middle - radius;
    ofSphere.max = middle + radius;
    return i;
  }
  return length;
}

function isReceiver({ flags, meshes }: SceneStore, slot: number): boolean {
  if (!(flags[slot] & Flag.ReceivesShadows) || meshes.geometryIds[slot] === NONE) return false;
  return meshes.materials.items[meshes.materialIds[slot]] instanceof StandardMaterial;
}

/** The sphere of a wide ground holds the camera. Its box tells how much of it is really in view. */
function widen(range: ReceiverExtent, store: SceneStore, slot: number, camera: CameraState): void {
  const { orthographic, halfWidth, halfHeight } = camera;
  readBox(store, slot);
  if (!findDepthsInView(camera)) return;
  const distancePerDepth = orthographic ? 1 : Math.sqrt(1 + halfWidth ** 2 + halfHeight ** 2);
  if (!orthographic) raiseToDistanceOfBox();
  range.min = Math.min(range.min, Math.max(depths.min, ofSphere.min));
  range.max = Math.max(range.max, Math.min(depths.max * distancePerDepth, ofSphere.max));

  // By its box, a small mesh's sphere would go on sticking out, and so would those of all that are like it.
  const radius = store.octree.spheres[4 * slot + 3];
  const ofBox = Math.abs(box[4]) * box[6] + Math.abs(box[8]) * box[10] + Math.abs(box[12]) * box[14];
  const halfTall = radius > LARGE_IN_VIEW * ofSphere.max ? Math.min(ofBox, radius) : radius;
  range.heights.min = Math.min(range.heights.min, box[1] - halfTall);
  range.heights.max = Math.max(range.heights.max, box[1] + halfTall);
}

/** The extent of every caster along each of a sun's axes. Returns false if the scene is too large to ask. */
export function measureCasters(
  { _scene, view }: RenderState,
  sun: CameraState,
  out: readonly Interval[],
): boolean {
  const store = _scene._store;
  if (store.nodes.length > MOST_NODES_TO_FIT) return false;
  for (const extent of out) {
    extent.min = Infinity;
    extent.max = -Infinity;
  }
  for (let slot = 0; slot < store.nodes.length; slot++) {
    if (!(store.flags[slot] & Flag.CastsShadows) || !isShown(store, slot, view.layers)) continue;
    // A sphere keeps its size as its mesh turns, where a box would make the map's scale flicker.
    const { spheres } = store.octree;
    for (let axis = 0; axis < 3; axis++) {
      const middle = sun.along(axis, spheres[4 * slot], spheres[4 * slot + 1], spheres[4 * slot + 2]);
      out[axis].min = Math.min(out[axis].min, middle - spheres[4 * slot + 3]);
      out[axis].max = Math.max(out[axis].max, middle + spheres[4 * slot + 3]);
    }
  }
  return true;
}

function readBox(store: SceneStore, slot: number): void {
  const { flags, meshes, octree } = store;
  const world = store.worldOf(slot);
  const { min, max } = meshes.geometries.items[meshes.geometryIds[slot]]!._bounds;
  const padding = meshes.materials.items[meshes.materialIds[slot]]!.boundsPadding;
  // Rounding must not lose a flat mesh that is seen head on.
  const thickness = 1e-6 * octree.spheres[4 * slot + 3];
  for (let axis = 0; axis < 3; axis++) {
    const from = Affine.Size * slot + 3 * axis;
    const scale = Math.sqrt(world[from] ** 2 + world[from + 1] ** 2 + world[from + 2] ** 2);
    box[axis] = octree.spheres[4 * slot + axis];
    for (let i = 0; i < 3; i++) box[3 + 4 * axis + i] = scale > 0 ? world[from + i] / scale : 0;
    const half = scale * (0.5 * (max[axis] - min[axis]) + padding) + thickness;
    // Only its sphere bounds a mesh that does not keep its geometry's shape.
    box[6 + 4 * axis] = flags[slot] & (Flag.Posed | Flag.FacesCamera) ? octree.spheres[4 * slot + 3] : half;
  }
}

/** Writes the lengths, along each of the box's axes, of the vector at `from`. */
function measureAlongBox(out: Float64Array, vectors: Float64Array, from: number): void {
  for (let axis = 0; axis < 3; axis++) {
    const at = 3 + 4 * axis;
    out[axis] = box[at] * vectors[from] + box[at + 1] * vectors[from + 1] + box[at + 2] * vectors[from + 2];
  }
}

/** Raises the least of `depths` to the distance from the eye to the box, after {@link findDepthsInView}. */
function raiseToDistanceOfBox(): void {
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) squared += Math.max(Math.abs(toBox[axis]) - box[6 + 4 * axis], 0) ** 2;
  depths.min = Math.max(depths.min, Math.sqrt(squared));
}

/** Leaves in `depths` those at which the view can meet the box, slab by slab. Returns false if there are none. */
function findDepthsInView({
  position,
  axes,
  halfWidth,
  halfHeight,
  near,
  far,
  orthographic,
}: CameraState): boolean {
  depths.min = near;
  depths.max = far;
  vec3.subtract(offset, box, position);
  measureAlongBox(toBox, offset, 0);
  measureAlongBox(right, axes, 0);
  measureAlongBox(up, axes, 3);
  measureAlongBox(back, axes, 6);
  for (let axis = 0; axis < 3; axis++) {
    const perDepth = -back[axis];
    const middle = toBox[axis];
    const ofWidth = halfWidth * Math.abs(right[axis]);
    const ofHeight = halfHeight * Math.abs(up[axis]);
    const half = box[6 + 4 * axis] + (orthographic ? ofWidth + ofHeight : 0);
    const spread = orthographic ? 0 : ofWidth + ofHeight;
    keepDepthsWhere(perDepth + spread, middle - half);
    keepDepthsWhere(spread - perDepth, -middle - half);
  }
  return depths.min <= depths.max;
}

/** Narrows `depths` to those whose product with `factor` is at least `bound`. */
function keepDepthsWhere(factor: number, bound: number): void {
  if (factor > 1e-9) depths.min = Math.max(depths.min, bound / factor);
  else if (factor < -1e-9) depths.max = Math.min(depths.max, bound / factor);
}
