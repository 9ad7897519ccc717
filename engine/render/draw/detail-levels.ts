import { grown, type UintList } from '../../core/growable.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Flag, KeyField } from '../../scene/store.enums.js';
import type { GpuGeometry } from '../gpu-scene/gpu-geometry.js';
import type { SceneTables } from '../gpu-scene/scene-tables.js';
import type { CameraState } from '../visibility/camera-state.js';
import type { KeyTally } from '../visibility/key-tally.js';

/** How far a mesh's automatic level of detail may stray from it. */
export interface Tolerance {
  readonly camera: CameraState;
  /** As a share of the view's height. With 0, meshes are drawn whole. */
  readonly share: number;
}

/** A `vertex` function needs every vertex, and whoever made an `LOD` has chosen its triangles. */
export function takesLevels({ batchKeys: { fields }, meshes }: SceneStore, key: number): boolean {
  const at = KeyField.Size * key;
  return (
    !(fields[at + KeyField.Flags] & Flag.UnderLod) &&
    !meshes.materials.items[fields[at + KeyField.Material]]!.vertex
  );
}

/** The coarsest level whose error is within a share of the geometry's radius. */
export function levelWithin({ levels, geometry }: GpuGeometry, share: number): number {
  return levels.findLastIndex(({ error }) => error <= share * geometry._bounds.radius) + 1;
}

/** Chooses each mesh's automatic level of detail. It keeps nothing between frames, so a picture never depends on the last. */
export class LevelPicker {
  /** By place in the queue. */
  #levels: Uint8Array = new Uint8Array(0);
  /** By batch key: where its levels' errors start. Those are shares of the radius, and end with infinity. */
  #firstErrors: Uint32Array = new Uint32Array(0);
  #errors: Float32Array = new Float32Array(1);

  /** `null` if every mesh is drawn whole. The next call reuses the array. */
  pick(
    queue: UintList,
    { keys }: KeyTally,
    store: SceneStore,
    tables: SceneTables,
    { camera, share }: Tolerance,
  ): Uint8Array | null {
    if (share === 0 || !tables.hasLevels || !this.#listErrors(keys, store, tables)) return null;
    const { items, length } = queue;
    const { errorLimits } = store;
    const { spheres } = store.octree;
    const { bySlot } = store.batchKeys;
    const { axes, position, orthographic } = camera;
    const levels = (this.#levels = grown(this.#levels, length));
    const firstErrors = this.#firstErrors;
    const errors = this.#errors;
    const ofEye = axes[6] * position[0] + axes[7] * position[1] + axes[8] * position[2];
    const perDepth = 2 * share * camera.halfHeight;
    for (let i = 0; i < length; i++) {
      const at = 4 * items[i];
      const radius = spheres[at + 3];
      const nearest =
        ofEye - axes[6] * spheres[at] - axes[7] * spheres[at + 1] - axes[8] * spheres[at + 2] - radius;
      let allowed = (orthographic ? perDepth : perDepth * nearest) / radius;
      if (items[i] < errorLimits.length && errorLimits[items[i]] > 0)
        allowed = Math.min(allowed, errorLimits[items[i]]);
      const first = firstErrors[bySlot[items[i]]];
      let level = 0;
      while (errors[first + level] < allowed) level++;
      levels[i] = level;
    }
    return levels;
  }

  /** Returns whether any key has levels. */
  #listErrors({ items, length }: UintList, store: SceneStore, { geometries }: SceneTables): boolean {
    const { fields, count } = store.batchKeys;
    this.#firstErrors = grown(this.#firstErrors, count);
    this.#errors[0] = Infinity;
    let end = 1;
    for (let i = 0; i < length; i++) {
      const key = items[i];
      const { levels, geometry } = geometries[fields[KeyField.Size * key + KeyField.Geometry]]!;
      this.#firstErrors[key] = 0;
      if (levels.length === 0 || !takesLevels(store, key)) continue;
      this.#firstErrors[key] = end;
      if (end + levels.length >= this.#errors.length)
        this.#errors = grown(this.#errors, end + levels.length + 1);
      const { radius } = geometry._bounds;
      for (let level = 0; level < levels.length; level++) this.#errors[end++] = levels[level].error / radius;
      this.#errors[end++] = Infinity;
    }
    return end > 1;
  }
}
