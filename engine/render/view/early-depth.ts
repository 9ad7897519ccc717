/*
 * Opaque meshes are drawn near to far within a batch, but batches go by their state. Where those hide much of each other,
 * their depth is drawn first, so that each pixel is shaded about once.
 */
import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { UintList } from '../../core/growable.js';
import type { FixedState } from '../../gpu/state-cache.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { WRITE_DEPTH } from '../draw/draw-group.js';
import { DEPTH_VARIANT, type MeshPass } from '../draw/mesh-shaders.js';
import type { CameraState } from '../visibility/camera-state.js';
import { ORIENTED_BOX_SIZE, writeOrientedBox } from '../visibility/oriented-box.js';
import type { OpaqueMeshes } from './opaque-meshes.js';
import type { ViewPlan } from './view-plan.js';

const SAMPLES = 32;
/** How often bounding boxes must cover the view. They cover more than their meshes do. */
const LEAST_COVERAGE = 6;
/** A triangle's second trip through the vertex stage must save this many pixels of coverage. */
const PIXELS_PER_TRIANGLE = 8;
/** A draw call, and each draw within it, cost about as much as this many triangles. */
const TRIANGLES_PER_CALL = 1800;
const TRIANGLES_PER_BATCH = 200;

const BOTH_SIDES: FixedState = { ...WRITE_DEPTH, masksColor: true };
const FRONT: FixedState = { ...BOTH_SIDES, cull: 'back' };

/** Writes only depth into a target that has colour too, and culls as the material does. */
export const maskedDepthState = ({ cull }: FixedState): FixedState => (cull ? FRONT : BOTH_SIDES);

export const EARLY_DEPTH_PASS: MeshPass = {
  variant: DEPTH_VARIANT,
  isDepthOnly: true,
  hasStaticVariant: true,
  skipsShapes: true,
  draws: (material) => material._isSolid,
  state: maskedDepthState,
};

export function needsEarlyDepth(
  { store, camera, sceneArea }: ViewPlan,
  { list, slots }: OpaqueMeshes,
): boolean {
  const { width, height } = sceneArea;
  const { batches } = list;
  let triangles = 0;
  for (let i = 0; i < batches.count; i++) triangles += TRIANGLES_PER_BATCH + batches.items[i].triangles;
  for (let i = 0; i < batches.count; i = list.endOfCall(i)) triangles += TRIANGLES_PER_CALL;
  const needed = Math.max((PIXELS_PER_TRIANGLE * triangles) / (width * height), LEAST_COVERAGE);
  if (batches.count < 2 || needed > Math.min(SAMPLES, slots.length)) return false;
  // Both bounds cover more than the meshes do. Spheres are looser, but much cheaper to measure.
  return (
    coverageOf(slots, (slot) => shareOfSphere(store, slot, camera)) >= needed &&
    coverageOf(slots, (slot) => shareOfBox(store, slot, camera)) >= needed
  );
}

/** How often meshes cover the view, from a sample of them. */
function coverageOf({ items, length }: UintList, shareOf: (slot: number) => number): number {
  const step = Math.ceil(length / SAMPLES);
  let coverage = 0;
  for (let i = step >> 1; i < length; i += step) {
    // Each sample stands for `step` meshes, but one that is near must not decide alone.
    coverage += Math.min(step * shareOf(items[i]), 1);
  }
  return coverage;
}

/** The area of a mesh's bounding sphere as the eye sees it, in views. */
function shareOfSphere({ octree: { spheres } }: SceneStore, slot: number, camera: CameraState): number {
  const at = 4 * slot;
  const x = spheres[at] - camera.position[0];
  const y = spheres[at + 1] - camera.position[1];
  const z = spheres[at + 2] - camera.position[2];
  const squaredDistance = camera.orthographic ? 1 : x * x + y * y + z * z;
  return (Math.PI * spheres[at + 3] ** 2) / (4 * squaredDistance * camera.halfWidth * camera.halfHeight);
}

const box = /* @__PURE__ */ new Float64Array(ORIENTED_BOX_SIZE);

/** The same of its box. */
function shareOfBox(store: SceneStore, slot: number, camera: CameraState): number {
  writeOrientedBox(box, store, slot);
  const way = camera.orthographic ? camera.axes.subarray(6) : vec3.subtract([0, 0, 0], box, camera.position);
  let area = 0;
  for (let axis = 0; axis < 3; axis++) {
    const at = 3 + 4 * axis;
    const face = box[6 + 4 * ((axis + 1) % 3)] * box[6 + 4 * ((axis + 2) % 3)];
    area += face * Math.abs(way[0] * box[at] + way[1] * box[at + 1] + way[2] * box[at + 2]);
  }
  return area / (Math.max(vec3.length(way), 1e-9) ** 3 * camera.halfWidth * camera.halfHeight);
}
