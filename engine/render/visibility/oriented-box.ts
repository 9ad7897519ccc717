import { Affine } from '../../math/transform.enums.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Flag } from '../../scene/store.enums.js';

/** A box's centre, then a unit axis and a half-extent, three times. */
export const ORIENTED_BOX_SIZE = 15;

/** Writes a mesh's oriented bounding box, in world space. */
export function writeOrientedBox(box: Float64Array, store: SceneStore, slot: number): void {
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
    // A posed mesh or a sprite can leave its geometry's box, so its sphere's radius is used.
    box[6 + 4 * axis] = flags[slot] & (Flag.Posed | Flag.FacesCamera) ? octree.spheres[4 * slot + 3] : half;
  }
}
