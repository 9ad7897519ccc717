import { UintList } from '../../core/growable.js';
import { Trait } from '../../scene/store.enums.js';
import type { SceneStore } from '../../scene/scene-store.js';
import type { CameraState } from '../visibility/camera-state.js';
import type { RenderState } from '../view/render-state.js';
import type { Renderer } from '../view/renderer.js';
import type { Selection } from '../visibility/selection.js';
import { MirroredTable } from '../tables/mirrored-table.js';
import type { SceneTables } from '../gpu-scene/scene-tables.js';
import type { BatchJob } from '../batching/batch-job.js';
import { Batches } from './batches.js';
import type { DrawGroup } from './draw-group.js';
import type { MaterialBinding } from './scene-materials.js';
import { SortedIndices } from '../../features/transparency/sorted-indices.js';

/** A view's selection as draws, with the entries and indices that they read. */
export class DrawList implements BatchJob {
  store!: SceneStore;
  tables!: SceneTables;
  camera!: CameraState;
  casters = false;
  /** Draws every mesh in place of its own material. */
  override: { readonly binding: MaterialBinding; readonly tables: SceneTables } | null = null;
  readonly entries: MirroredTable;
  readonly batches: Batches;
  readonly sortedIndices = new SortedIndices();
  /** Where the batches of the selection's ordered queues start. */
  firstOrdered = 0;
  /** The groups that its batches use. */
  readonly groups: DrawGroup[] = [];
  readonly #renderer: Renderer;
  readonly #materialIds = new UintList();
  readonly #geometryIds = new UintList();

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
    this.entries = new MirroredTable(renderer.device);
    this.batches = new Batches(this.entries);
  }

  /** Batches the selection as the scene now is, and uploads what has changed. */
  build(state: RenderState, tables: SceneTables, selection = state._selection): void {
    const { device, pages, unorderedBatcher, orderedBatcher } = this.#renderer;
    const { batches } = this;
    this.store = state._scene._store;
    this.tables = tables;
    this.camera = state._camera;
    this.#refreshResources(selection);
    tables.sync(this.store);

    batches.start();
    this.sortedIndices.start();
    batches.paddingShare = 0;
    unorderedBatcher.append(selection.opaque, selection.unorderedKinds, this, pages);
    this.firstOrdered = batches.split();
    batches.paddingShare = 0.5;
    orderedBatcher.plan(selection.orderedKinds, this);
    orderedBatcher.append(selection.painted, this);
    orderedBatcher.append(selection.transparent, this);
    batches.finish();
    this.entries.upload();
    this.sortedIndices.upload(device);
  }

  /**
   * Brings the casters' materials and textures up to date, and gives a number that rises if they or their
   * geometries have changed. It holds for as long as the selection's own meshes have not changed.
   */
  casterVersion(): number {
    let version = 0;
    for (let i = 0; i < this.#materialIds.length; i++) {
      const binding = this.tables.bindings[this.#materialIds.items[i]];
      binding?.refresh();
      version += binding?.casterVersion ?? NaN;
    }
    for (let i = 0; i < this.#geometryIds.length; i++) {
      version += this.store.meshes.geometries.items[this.#geometryIds.items[i]]?._version ?? NaN;
    }
    for (let i = 0; i < this.groups.length; i++) {
      const { inputs, textures } = this.groups[i];
      this.groups[i].fetchTextures(this.#renderer);
      for (let input = 0; input < inputs.length; input++) version += textures[inputs[input].sampler].version;
    }
    return version;
  }

  destroy(): void {
    this.entries.destroy();
    this.sortedIndices.destroy();
  }

  /** Only the materials and geometries that are seen are looked at, and each of them once. */
  #refreshResources(selection: Selection): void {
    const { store, tables } = this;
    const { meshes, kinds } = store;
    let version;
    // A uniform function may change the scene, and then the selection is gone through again.
    do {
      store.refresh();
      selection.dropRemoved(store);
      this.#listResources(selection);
      version = meshes.version + kinds.version;
      for (let i = 0; i < this.#materialIds.length && version === meshes.version + kinds.version; i++) {
        const id = this.#materialIds.items[i];
        tables.bindingOf(id, meshes.materials.items[id]!).refresh();
      }
      store.refresh();
    } while (version !== meshes.version + kinds.version);
    selection.dropRemoved(store);
    tables.useGeometries(this.#geometryIds, meshes.geometries);
    this.#listGroups();
  }

  #listGroups(): void {
    const { tables } = this;
    const visit = tables.startVisit(this.store);
    const rankOfFaulty = tables.groups.rank();
    let groupCount = 0;
    for (let i = 0; i < this.#materialIds.length; i++) {
      const id = this.#materialIds.items[i];
      const binding = this.override?.binding ?? tables.bindings[id]!;
      const group = this.casters ? binding.casterGroup : binding.group;
      tables.groupRanks[id] = this.override ? 0 : (group?.rank ?? rankOfFaulty);
      if (!group || (this.override ? groupCount > 0 : group.visit === visit)) continue;
      group.visit = visit;
      this.groups[groupCount++] = group;
    }
    while (this.groups.length > groupCount) this.groups.pop();
  }

  #listResources(selection: Selection): void {
    selection.tally(this.store);
    const visit = this.tables.startVisit(this.store);
    this.#materialIds.length = this.#geometryIds.length = 0;
    this.#listResourcesOf(selection.unorderedKinds.kinds, visit);
    this.#listResourcesOf(selection.orderedKinds.kinds, visit);
  }

  #listResourcesOf({ items: kinds, length }: UintList, visit: number): void {
    const { materialVisits, geometryVisits } = this.tables;
    const { traits } = this.store.kinds;
    for (let i = 0; i < length; i++) {
      if (kinds[i] === 0) continue;
      const materialId = traits[Trait.Size * kinds[i] + Trait.Material];
      const geometryId = traits[Trait.Size * kinds[i] + Trait.Geometry];
      if (materialVisits[materialId] !== visit) {
        materialVisits[materialId] = visit;
        this.#materialIds.push(materialId);
      }
      if (geometryVisits[geometryId] !== visit) {
        geometryVisits[geometryId] = visit;
        this.#geometryIds.push(geometryId);
      }
    }
  }
}
