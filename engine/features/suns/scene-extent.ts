import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { UintList } from '../../core/growable.js';
import type { RenderState } from '../../render/view/render-state.js';
import type { CameraState } from '../../render/visibility/camera-state.js';
import { isShown } from '../../render/visibility/selection.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Flag } from '../../scene/store.enums.js';
import { measureBox } from './box-in-view.js';
import { findGround, isReceiver } from './ground.js';

/** A scene with more is assumed to be too large for one map, since scanning its casters would cost too much. */
const MOST_MESHES_TO_FIT = 2048;
const MOST_NODES_TO_FIT = 16384;
const SAMPLING_STEP = 256;
/** A mesh counts as large if its radius is over this share of its distance. Few in a view can be. */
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

const ofSphere: Interval = { min: 0, max: 0 };
const center = /* @__PURE__ */ new Float64Array(3);

/**
 * Measures the visible receivers, skipping those with a radius above `largest`. Leaves `min` above `max` if
 * there are none.
 */
export function measureReceivers(
  { _scene, _selection, _camera: camera }: RenderState,
  out: ReceiverExtent,
  largest = Infinity,
): void {
  const store = _scene._store;
  out.min = out.heights.min = Infinity;
  out.max = out.heights.max = -Infinity;
  // Queues are sorted by depth, so nearly every mesh would widen the range in turn. A sparse first pass finds
  // most of the range.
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

/** Widens an extent to all that is within `range` of the view. */
export function includeAir(extent: ReceiverExtent, camera: CameraState, range: number): void {
  const reach = range + (camera.orthographic ? Math.hypot(camera.halfWidth, camera.halfHeight) : 0);
  // Nearer air is too thin to be worth cascades of its own.
  extent.min = Math.min(extent.min, range / 16);
  extent.max = Math.max(extent.max, range);
  extent.heights.min = Math.min(extent.heights.min, camera.position[1] - reach);
  extent.heights.max = Math.max(extent.heights.max, camera.position[1] + reach);
}

/**
 * The index of the first slot from `start` on whose sphere reaches outside the extent. It leaves that
 * sphere's range in `ofSphere`.
 */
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

function widen(range: ReceiverExtent, store: SceneStore, slot: number, camera: CameraState): void {
  const box = measureBox(store, slot, camera);
  if (!box) return;
  const nearest = Math.max(box.min, ofSphere.min);
  const farthest = Math.min(box.max, ofSphere.max);
  if (nearest < range.min) range.min = nearest;
  if (farthest > range.max) range.max = farthest;

  const height = store.octree.spheres[4 * slot + 1];
  const radius = store.octree.spheres[4 * slot + 3];
  // A small mesh widens the heights by its sphere. With its box, the spheres of all similar meshes would still be outliers.
  const halfHeight = radius > LARGE_IN_VIEW * ofSphere.max ? Math.min(box.halfHeight, radius) : radius;
  range.heights.min = Math.min(range.heights.min, height - halfHeight);
  range.heights.max = Math.max(range.heights.max, height + halfHeight);
}

/**
 * The extent of all the casters but a ground, along each of a sun's axes. It is infinite if the scene has too many nodes
 * to scan.
 */
export function measureCasters(state: RenderState, sun: CameraState, out: readonly Interval[]): void {
  const store = state._scene._store;
  const meshes: number[] = [];
  let isTooLarge = store.nodes.length > MOST_NODES_TO_FIT;
  for (let slot = 0; slot < store.nodes.length && !isTooLarge; slot++) {
    if (store.batchKeys.bySlot[slot] !== 0 && isShown(store, slot, state.view.layers)) meshes.push(slot);
    isTooLarge = meshes.length > MOST_MESHES_TO_FIT;
  }
  for (let axis = 0; axis < 3; axis++) {
    out[axis].max = isTooLarge ? Infinity : -Infinity;
    out[axis].min = isTooLarge ? -Infinity : Infinity;
  }
  if (isTooLarge) return;
  const ground = findGround(store, meshes, sun, state._camera);
  for (const slot of meshes) {
    if (!(store.flags[slot] & Flag.CastsShadows) || slot === ground) continue;
    // A sphere keeps its size as its mesh turns, where a box would make the map's scale flicker.
    const { spheres } = store.octree;
    for (let axis = 0; axis < 3; axis++) center[axis] = spheres[4 * slot + axis];
    sun.toOwnSpace(center, center);
    for (let axis = 0; axis < 3; axis++) {
      const extent = out[axis];
      const radius = spheres[4 * slot + 3];
      if (center[axis] - radius < extent.min) extent.min = center[axis] - radius;
      if (center[axis] + radius > extent.max) extent.max = center[axis] + radius;
    }
  }
}

/**
 * Writes the point within `reach` of the eye that a turning sun's shadows should hold still at: the middle of the small
 * casters in view, weighted by their size on screen. Without any it is the eye. Each counts a little behind its centre,
 * since an edge moves one way only if the pivot lies between it and its shadow.
 */
export function findPivot(
  out: Float64Array,
  { _scene, _selection, _camera }: RenderState,
  reach: number,
  forward: Float64Array,
): Float64Array {
  const { flags, octree } = _scene._store;
  const { items, length } = _selection.opaque;
  const eye = _camera.position;
  let total = 1e-30;
  out.fill(0);
  for (let i = 0; i < length; i += Math.ceil(length / SAMPLING_STEP)) {
    const sphere = octree.spheres.subarray(4 * items[i]);
    const distance = vec3.distance(sphere, eye);
    if (!(flags[items[i]] & Flag.CastsShadows) || distance > reach || sphere[3] >= distance) continue;
    const weight = (sphere[3] / distance) ** 2;
    vec3.scaleAndAdd(out, out, vec3.subtract(center, sphere, eye), weight);
    vec3.scaleAndAdd(out, out, forward, (weight * sphere[3]) / 2);
    total += weight;
  }
  vec3.scaleAndAdd(out, eye, out, 1 / total);
  return out;
}
