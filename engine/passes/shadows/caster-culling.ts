import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { UintList } from '../../core/growable.js';
import type { CameraState } from '../../render/visibility/camera-state.js';
import type { Selection } from '../../render/visibility/selection.js';
import type { Material } from '../../resources/material.js';
import { StandardMaterial } from '../../features/lighting/standard-material.js';
import type { SceneStore } from '../../scene/scene-store.js';

/** In metres. */
const LARGEST_BULB = 2;

const axis = /* @__PURE__ */ new Float64Array(3);

/** Puts a sun's near plane just before its nearest caster, however far off screen that is. */
export function fitNearPlane(sun: CameraState, { items, length }: UintList, { octree }: SceneStore): void {
  const { spheres } = octree;
  const x = sun.axes[6];
  const y = sun.axes[7];
  const z = sun.axes[8];
  let highest = -Infinity;
  for (let i = 0; i < length; i++) {
    const at = 4 * items[i];
    const height = x * spheres[at] + y * spheres[at + 1] + z * spheres[at + 2] + spheres[at + 3];
    if (height > highest) highest = height;
  }
  const ofMap = x * sun.position[0] + y * sun.position[1] + z * sun.position[2];
  const near = Math.min(sun.far - sun.halfWidth, ofMap - highest);
  sun.near = near - 0.01 * sun.halfWidth;
}

/** Whether a material gives light, which makes a small mesh around a lamp its bulb. */
export function glows(material: Material): boolean {
  return !(material instanceof StandardMaterial) || material.emissive.some(Boolean);
}

/** A bulb must not put its own lamp out. `suspects` gets the materials on whose glow that depends. */
export function dropBulbs(
  { position }: CameraState,
  selection: Selection,
  { octree, meshes }: SceneStore,
  suspects: Material[],
): void {
  const { spheres } = octree;
  const casters = selection.opaque;
  let kept = 0;
  while (suspects.length > 0) suspects.pop();
  for (let i = 0; i < casters.length; i++) {
    const slot = casters.items[i];
    const radius = spheres[4 * slot + 3];
    vec3.set(axis, spheres[4 * slot], spheres[4 * slot + 1], spheres[4 * slot + 2]);
    if (radius <= LARGEST_BULB && vec3.distance(axis, position) < 0.5 * radius) {
      suspects.push(meshes.materials.items[meshes.materialIds[slot]]!);
      if (glows(suspects.at(-1)!)) continue;
    }
    casters.items[kept++] = slot;
  }
  if (kept < casters.length) selection.forgetTally();
  casters.length = kept;
}
