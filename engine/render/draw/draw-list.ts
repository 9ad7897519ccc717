import { grown, UintList } from '../../core/growable.js';
import { nextVersion } from '../../core/version.js';
import type { Device } from '../../gpu/device.js';
import { BindGroup } from '../../gpu/encoder.enums.js';
import { DrawRanges, type Bindings, type RenderPass } from '../../gpu/encoder.js';
import { NO_VERTICES } from '../../gpu/vertex-array.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { KeyField } from '../../scene/store.enums.js';
import type { UserInputs } from '../../shader/user-inputs.js';
import { MirroredTable } from '../gpu-scene/table.js';
import type { KeyTally } from '../visibility/key-tally.js';
import type { Queues } from '../visibility/queue-router.js';
import { Batches } from './batches.js';
import type { Tolerance } from './detail-levels.js';
import type { DrawGroup } from './draw-group.js';
import { materialBindings, type GpuScene } from './gpu-scene.js';
import type { MeshPass } from './mesh-shaders.js';
import type { MaterialBinding, SceneMaterials } from './scene-materials.js';

export interface DrawListOptions {
  /** The group to draw a material's meshes with, or `null` to leave them out. By default it is the material's own. */
  groupOf?(binding: MaterialBinding): DrawGroup | null;
  /** Overrides every mesh's material with the one of its id in this set. */
  readonly materials?: SceneMaterials;
  readonly skipsLinesAndPoints?: boolean;
  /** Without it, no automatic levels of detail are used. */
  readonly tolerance?: Tolerance;
}

/** Selected meshes as draws. Their entries, one for each mesh, are in a table that the vertex shader reads. */
export class DrawList {
  store!: SceneStore;
  scene!: GpuScene;
  options!: DrawListOptions;
  readonly batches: Batches;
  /** The materials and geometries that its meshes use, each once. */
  readonly materialIds = new UintList();
  readonly geometryIds = new UintList();
  groups: DrawGroup[] = [];
  /** Whether its last draw had to stand in for a program that was still compiling. */
  wasIncomplete = false;
  /** By material id: the rank of the group that it is drawn with. */
  groupRanks: Uint32Array = new Uint32Array(0);
  readonly #entries: MirroredTable;
  readonly #hasMultiDraw: boolean;
  readonly #ranges = new DrawRanges();
  /** By material id and by geometry id: the version of the last {@link begin} that listed it. */
  #materialsListedAt: Float64Array = new Float64Array(0);
  #geometriesListedAt: Float64Array = new Float64Array(0);

  constructor(device: Device) {
    this.#entries = new MirroredTable(device);
    this.#hasMultiDraw = !!device.capabilities.multiDraw;
    this.batches = new Batches(this.#entries, this.#hasMultiDraw);
  }

  /**
   * Empties the list, ready for meshes of the tallied batch keys to be appended. It updates their materials
   * and geometries on the GPU, unless `inputs` is `null` because another list of the same plan has done so.
   */
  begin(
    store: SceneStore,
    scene: GpuScene,
    tallies: readonly KeyTally[],
    inputs: UserInputs | null,
    options: DrawListOptions = {},
  ): void {
    this.store = store;
    this.scene = scene;
    this.options = options;
    this.wasIncomplete = false;
    this.#listResources(tallies);
    if (inputs) scene.update(store, this.materialIds, this.geometryIds, inputs);
    this.#listGroups();
    this.batches.start();
  }

  /** Appends a selection's opaque queue, in whatever order takes the fewest draws. */
  appendOpaque({ opaque, opaqueKeys }: Queues): void {
    this.batches.paddingShare = 0;
    this.scene.meshTable?.sync(this.store, opaque.used);
    this.scene.batcher.append(opaque, opaqueKeys, this);
  }

  /** Uploads the entries, if they have changed. */
  finish(): void {
    this.batches.finish();
    this.#entries.upload();
  }

  /** The binding that the meshes of one of the scene's materials are drawn with. */
  bindingOf(materialId: number): MaterialBinding {
    return (this.options.materials ?? this.scene.materials).bindings[materialId]!;
  }

  groupOf(materialId: number): DrawGroup | null {
    const binding = this.bindingOf(materialId);
    return this.options.groupOf ? this.options.groupOf(binding) : binding.group;
  }

  /** Draws the batches from `start` up to `end`, and returns their triangles. `bindings` override the pass's. */
  draw(
    pass: RenderPass,
    meshPass: MeshPass,
    bindings?: Bindings,
    start = 0,
    end = this.batches.count,
  ): number {
    const { materials } = this.options;
    pass.setBindings(BindGroup.Draws, {
      scEntries: this.#entries,
      ...(materials && materialBindings(materials)),
      ...bindings,
    });
    let triangles = 0;
    for (let index = start; index < end;) {
      const group = this.batches.items[index].group!;
      if (meshPass.skipsShapes && group.shapesDepth) {
        index++;
        continue;
      }
      const state = group.stateFor(meshPass);
      let layout: string | null = null;
      let wasStatic = false;
      pass.setBindings(BindGroup.Material, group.bindings);
      while (index < end && this.batches.items[index].group === group) {
        const { geometry } = this.batches.items[index];
        const ownLayout = geometry ? geometry.placement!.page.vertexArray!.layout : NO_VERTICES;
        const isStatic = !!geometry?.isStatic;
        if (ownLayout !== layout || isStatic !== wasStatic) {
          const program = group.program(meshPass, isStatic);
          const standIn = group.standInFor(program, meshPass);
          this.wasIncomplete ||= !!standIn;
          pass.setPipeline((standIn ?? program).linked().pipeline(state, pass.formats, ownLayout));
          layout = ownLayout;
          wasStatic = isStatic;
        }
        if (geometry?.bindings) pass.setBindings(BindGroup.Geometry, geometry.bindings);
        const next = this.endOfCall(index, end);
        this.#drawCall(pass, index, next);
        for (; index < next; index++) triangles += this.batches.items[index].triangles;
      }
    }
    return triangles;
  }

  /** The index of the first batch after `start` that needs a draw call of its own. */
  endOfCall(start: number, end = this.batches.count): number {
    const { items } = this.batches;
    let next = start + 1;
    while (this.#hasMultiDraw && next < end && items[start].canJoin(items[next])) next++;
    return next;
  }

  destroy(): void {
    this.#entries.destroy();
  }

  #drawCall(pass: RenderPass, start: number, end: number): void {
    const { items, firstRecord } = this.batches;
    const { geometry, firstEntry, entryCount, stride, mirrored, indices: ownIndices } = items[start];
    const isMulti = end - start > 1;
    pass.setDrawConstants(
      isMulti ? firstRecord + start : firstEntry,
      3 * stride,
      !geometry || geometry.hasNormals ? 1 : 0,
      isMulti ? 1 : 0,
    );
    // Targets are stored top row first, which turns counter-clockwise faces clockwise.
    pass.setFrontFace(!mirrored);
    if (!geometry) return pass.draw('triangles', null, 3 * stride * entryCount);

    const { mode } = geometry.geometry;
    const { page } = geometry.placement!;
    if (!page.indices) return pass.draw(mode, page.vertexArray, geometry.elementCount, entryCount);
    const wide = page.wide || !!ownIndices;
    const ranges = this.#ranges;
    ranges.length = 0;
    for (let index = start; index < end; index++) {
      const batch = items[index];
      const { first, count } = batch.geometry!.placement!.ranges[batch.level];
      ranges.push((wide ? 4 : 2) * (ownIndices ? batch.firstIndex : first), count, batch.entryCount);
    }
    pass.drawIndexed(mode, page.vertexArray!, ownIndices?.buffer ?? page.indices, wide, ranges);
  }

  #listResources(tallies: readonly KeyTally[]): void {
    const { meshes, batchKeys } = this.store;
    const { fields } = batchKeys;
    const { materialIds, geometryIds } = this;
    const materialsListedAt = (this.#materialsListedAt = grown(
      this.#materialsListedAt,
      meshes.materials.items.length,
    ));
    const geometriesListedAt = (this.#geometriesListedAt = grown(
      this.#geometriesListedAt,
      meshes.geometries.items.length,
    ));
    const now = nextVersion();
    materialIds.length = geometryIds.length = 0;
    for (const { keys } of tallies) {
      const { items, length } = keys;
      for (let i = 0; i < length; i++) {
        if (items[i] === 0) continue;
        const materialId = fields[KeyField.Size * items[i] + KeyField.Material];
        const geometryId = fields[KeyField.Size * items[i] + KeyField.Geometry];
        if (materialsListedAt[materialId] !== now) materialIds.push(materialId);
        if (geometriesListedAt[geometryId] !== now) geometryIds.push(geometryId);
        materialsListedAt[materialId] = geometriesListedAt[geometryId] = now;
      }
    }
  }

  #listGroups(): void {
    const rankOfNone = this.scene.materials.groups.rank();
    const groups = new Set<DrawGroup>();
    let last: DrawGroup | null = null;
    this.groupRanks = grown(this.groupRanks, this.scene.materials.bindings.length);
    for (let i = 0; i < this.materialIds.length; i++) {
      const id = this.materialIds.items[i];
      const group = this.groupOf(id);
      this.groupRanks[id] = group ? group.rank : rankOfNone;
      if (group && group !== last) groups.add((last = group));
    }
    this.groups = [...groups];
  }
}
