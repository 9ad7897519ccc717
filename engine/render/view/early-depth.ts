/*
 * Opaque meshes are drawn near to far within a batch, but batches go by their state. Where those hide much of each other,
 * their depth is drawn first, so that each pixel is shaded about once.
 */
import type { FixedState } from '../../gpu/state-cache.js';
import { WRITE_DEPTH } from '../draw/draw-group.js';
import type { DrawList } from '../draw/draw-list.js';
import { DEPTH_VARIANT, type MeshPass } from '../draw/mesh-shaders.js';
import type { ViewPlan } from './view-plan.js';

const SAMPLES = 32;
/** How often bounding spheres must cover the view. They cover about twice what their meshes do. */
const LEAST_COVERAGE = 5;
/** A triangle's second trip through the vertex stage must save this many pixels of coverage. */
const PIXELS_PER_TRIANGLE = 8;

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
  { selection, store, camera, sceneArea }: ViewPlan,
  { batches }: DrawList,
): boolean {
  if (batches.count < 2) return false;
  const { items, length } = selection.opaque;
  const { spheres } = store.octree;
  const step = Math.ceil(length / SAMPLES);
  let coverage = 0;
  for (let i = step >> 1; i < length; i += step) {
    const at = 4 * items[i];
    const depth = camera.orthographic
      ? 1
      : Math.max(camera.depthOf(spheres[at], spheres[at + 1], spheres[at + 2]), 1e-9);
    const share = (Math.PI * (spheres[at + 3] / depth) ** 2) / (4 * camera.halfWidth * camera.halfHeight);
    // Each sample stands for `step` meshes, but one that is near must not decide alone.
    coverage += Math.min(step * share, 1);
  }
  if (coverage < LEAST_COVERAGE) return false;
  let triangles = 0;
  for (let i = 0; i < batches.count; i++) triangles += batches.items[i].triangles;
  return PIXELS_PER_TRIANGLE * triangles < coverage * sceneArea.width * sceneArea.height;
}
