import type { UintList } from '../../core/growable.js';
import type { Bindings } from '../../gpu/encoder.js';
import type { SceneStore } from '../../scene/scene-store.js';
import type { UserInputs } from '../../shader/user-inputs.js';
import type { SceneTables } from '../gpu-scene/scene-tables.js';
import type { SceneMaterials } from './scene-materials.js';
import { UnorderedBatcher } from './unordered-batcher.js';

/**
 * The GPU data that one engine keeps for one scene. It does not refer to the scene, so that it can be pinned
 * in a cache.
 */
export class GpuScene {
  readonly tables: SceneTables;
  readonly materials: SceneMaterials;
  /** All the scene's draw lists share its scratch arrays. */
  readonly batcher = new UnorderedBatcher();
  /** What every mesh's shader reads of the scene. Features add theirs as they extract. */
  readonly bindings: Bindings;
  /** A feature's table, of which only the parts for meshes that are drawn are uploaded. */
  meshTable: { sync(store: SceneStore, slots: Uint32Array): void } | null = null;

  constructor(tables: SceneTables, materials: SceneMaterials) {
    this.tables = tables;
    this.materials = materials;
    this.bindings = {
      scInstances: tables.instances,
      scStyles: tables.styles,
      scPulledVertices: tables.geometryCache.pulled.table,
      ...materialBindings(materials),
    };
  }

  /** Brings these materials and geometries up to date on the GPU. */
  update({ meshes }: SceneStore, materialIds: UintList, geometryIds: UintList, inputs: UserInputs): void {
    for (let i = 0; i < materialIds.length; i++) {
      const id = materialIds.items[i];
      this.materials.bindingOf(id, meshes.materials.items[id]!).refresh(inputs);
    }
    this.materials.table.upload();
    this.tables.useGeometries(geometryIds, meshes.geometries);
    this.tables.geometryCache.upload();
  }

  destroy(): void {
    this.tables.destroy();
    this.materials.destroy();
  }
}

export function materialBindings({ table }: SceneMaterials): Bindings {
  return { scMaterials: table.rows, scUniforms: table.uniforms };
}
