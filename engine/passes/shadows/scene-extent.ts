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

export interface Interval {
  min: number;
  max: number;
}

/** A mesh's box in the world: its centre, then a unit axis and half its length along it, three times. */
const box = /* @__PURE__ */ new Float64Array(15);
const depths: Interval = { min: 0, max: 0 };

/**
 * How near and how far the visible receivers are: by distance, or for an orthographic view by depth.
 * It passes over those whose radius is above `largest`, and leaves `min` above `max` if there are none.
 */
export function measureReceivers(
  { _scene, _selection, _camera: camera }: RenderState,
  out: Interval,
  largest = Infinity,
): void {
  const store = _scene._store;
  const { flags, octree, meshes } = store;
  const { spheres } = octree;
  const { position, orthographic } = camera;
  const distancePerDepth = orthographic ? 1 : Math.sqrt(1 + camera.halfWidth ** 2 + camera.halfHeight ** 2);
  out.min = Infinity;
  out.max = -Infinity;
  for (const { items, length } of _selection.queues) {
    for (let i = 0; i < length; i++) {
      const slot = items[i];
      if (!(flags[slot] & Flag.ReceivesShadows) || meshes.geometryIds[slot] === NONE) continue;
      const x = spheres[4 * slot];
      const y = spheres[4 * slot + 1];
      const z = spheres[4 * slot + 2];
      const radius = spheres[4 * slot + 3];
      const middle = orthographic
        ? camera.depthOf(x, y, z)
        : Math.sqrt((x - position[0]) ** 2 + (y - position[1]) ** 2 + (z - position[2]) ** 2);
      if (radius > largest || (middle - radius >= out.min && middle + radius <= out.max)) continue;
      if (!(meshes.materials.items[meshes.materialIds[slot]] instanceof StandardMaterial)) continue;
      // The sphere of a wide ground holds the camera. Its box tells how much of it is really in view.
      readBox(store, slot);
      if (!findDepthsInView(camera)) continue;
      const nearest = orthographic ? depths.min : Math.max(depths.min, distanceToBox(position));
      out.min = Math.min(out.min, Math.max(nearest, middle - radius));
      out.max = Math.max(out.max, Math.min(depths.max * distancePerDepth, middle + radius));
    }
  }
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

function readBox({ world, flags, meshes, octree }: SceneStore, slot: number): void {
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

/** A vector's length along one of the box's axes. */
function alongBox(axis: number, x: number, y: number, z: number): number {
  return box[3 + 4 * axis] * x + box[4 + 4 * axis] * y + box[5 + 4 * axis] * z;
}

function distanceToBox(point: Float64Array): number {
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) {
    const along = alongBox(axis, point[0] - box[0], point[1] - box[1], point[2] - box[2]);
    squared += Math.max(Math.abs(along) - box[6 + 4 * axis], 0) ** 2;
  }
  return Math.sqrt(squared);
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
  for (let axis = 0; axis < 3; axis++) {
    const perDepth = -alongBox(axis, axes[6], axes[7], axes[8]);
    const middle = alongBox(axis, box[0] - position[0], box[1] - position[1], box[2] - position[2]);
    const ofWidth = halfWidth * Math.abs(alongBox(axis, axes[0], axes[1], axes[2]));
    const ofHeight = halfHeight * Math.abs(alongBox(axis, axes[3], axes[4], axes[5]));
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
