import type { SceneStore } from '../../scene/scene-store.js';
import type { CameraState } from '../visibility/camera-state.js';
import type { SceneTables } from '../gpu-scene/scene-tables.js';
import type { Batches } from '../draw/batches.js';
import type { MaterialBinding } from '../draw/scene-materials.js';
import type { SortedIndices } from '../../features/transparency/sorted-indices.js';

/** What a queue is batched from and into. The tables' bindings and geometries are current for all its slots. */
export interface BatchJob {
  readonly store: SceneStore;
  readonly tables: SceneTables;
  readonly camera: CameraState;
  /** Whether it is for a shadow map. */
  readonly casters: boolean;
  readonly override: { readonly binding: MaterialBinding } | null;
  readonly batches: Batches;
  readonly sortedIndices: SortedIndices;
}
