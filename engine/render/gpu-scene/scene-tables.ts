import { grown, type UintList } from '../../core/growable.js';
import { editClock } from '../../resources/edit-clock.js';
import type { Geometry } from '../../resources/geometry.js';
import type { Material } from '../../resources/material.js';
import { Texture } from '../../resources/texture.js';
import type { Registry } from '../../scene/registry.js';
import type { Scene } from '../../scene/scene.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { DrawGroups } from '../draw/draw-group.js';
import { MaterialBinding } from '../draw/scene-materials.js';
import type { GpuGeometry } from './gpu-geometry.js';
import type { Renderer } from '../view/renderer.js';
import { createInstanceTable, createStyleTable } from './instance-table.js';
import { MaterialTable } from './material-table.js';
import { MirroredTable } from '../tables/mirrored-table.js';
import type { SlotTable } from './slot-table.js';

/** All that one engine keeps of one scene. */
export class SceneTables {
  readonly instances: SlotTable;
  readonly styles: SlotTable;
  readonly poses: MirroredTable;
  readonly materials: MaterialTable;
  readonly groups: DrawGroups;
  /** By material id. */
  readonly bindings: (MaterialBinding | undefined)[] = [];
  /** By geometry id, as of the last visit that saw it. */
  readonly geometries: (GpuGeometry | undefined)[] = [];
  /** By material id and by geometry id: the last visit that saw it, so that a visit handles each once. */
  materialVisits: Float64Array = new Float64Array(0);
  geometryVisits: Float64Array = new Float64Array(0);
  /** What the batcher reads for every mesh, by material id and by geometry id, as of the last visit that saw it. */
  groupRanks: Uint32Array = new Uint32Array(0);
  lanes: Uint32Array = new Uint32Array(0);
  /** 0 for a geometry that is not pooled. */
  cornerWords: Int32Array = new Int32Array(0);
  /** By geometry id: how many edits and arrivals of geometries there had been when it was last brought up to date. */
  #geometryMarks: Float64Array = new Float64Array(0);
  #visits = 0;
  #poseVersion = 0;
  readonly #renderer: Renderer;

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
    this.instances = createInstanceTable(renderer);
    this.styles = createStyleTable(renderer);
    this.poses = new MirroredTable(renderer.device);
    this.materials = new MaterialTable(renderer.device);
    this.groups = new DrawGroups(renderer.meshShaders.plain);
  }

  /** Returns the number of a new visit. */
  startVisit({ meshes }: SceneStore): number {
    this.materialVisits = grown(this.materialVisits, meshes.materials.items.length);
    this.geometryVisits = grown(this.geometryVisits, meshes.geometries.items.length);
    this.groupRanks = grown(this.groupRanks, meshes.materials.items.length);
    this.#geometryMarks = grown(this.#geometryMarks, meshes.geometries.items.length);
    this.lanes = grown(this.lanes, meshes.geometries.items.length);
    this.cornerWords = grown(this.cornerWords, meshes.geometries.items.length);
    // Writing far past its end would make an array sparse, and slow.
    while (this.bindings.length < meshes.materials.items.length) this.bindings.push(undefined);
    while (this.geometries.length < meshes.geometries.items.length) this.geometries.push(undefined);
    return ++this.#visits;
  }

  bindingOf(id: number, material: Material): MaterialBinding {
    const binding = this.bindings[id];
    if (binding?.material === material) return binding;
    binding?.release();
    return (this.bindings[id] = new MaterialBinding(this.#renderer, this, id, material));
  }

  /** While no geometry anywhere is edited, and none comes to the scene, this touches none of them. */
  useGeometries({ items: ids, length }: UintList, registry: Registry<Geometry>): void {
    const marks = this.#geometryMarks;
    const mark = editClock.geometries + registry.arrivals;
    for (let i = 0; i < length; i++) {
      if (marks[ids[i]] === mark) continue;
      this.useGeometry(ids[i], registry.items[ids[i]]!);
      marks[ids[i]] = mark;
    }
  }

  useGeometry(id: number, geometry: Geometry): void {
    const onGpu = (this.geometries[id] = this.#renderer.geometries.use(geometry).sync());
    this.lanes[id] = onGpu.placement?.page.lane ?? 0;
    this.cornerWords[id] = onGpu.cornerWord;
  }

  /** Uploads what has changed. */
  sync(store: SceneStore): void {
    store.refresh();
    this.instances.sync(store, store.blockVersions, store.version);
    this.styles.sync(store, store.styleBlockVersions, store.styleVersion);
    this.#syncPoses(store);
    this.materials.upload();
    this.#renderer.corners.table.upload();
    this.#renderer.pages.upload();
  }

  /** What a drawn scene holds stays on the GPU, seen or not. */
  markHeld({ meshes, nodes }: SceneStore): void {
    const { geometries, textures } = this.#renderer;
    const { background, environment } = nodes[0] as Scene;
    if (background instanceof Texture) textures.keep(background);
    if (environment) textures.keep(environment);
    for (let id = 0; id < meshes.geometries.items.length; id++) {
      const geometry = meshes.geometries.items[id];
      if (geometry) geometries.keep(geometry);
      if (this.geometries[id] && this.geometries[id]!.geometry !== geometry) this.geometries[id] = undefined;
    }
    for (let id = 0; id < meshes.materials.items.length; id++)
      this.#holdMaterial(id, meshes.materials.items[id]);
    this.groups.keepOnly(this.bindings);
  }

  destroy(): void {
    this.instances.destroy();
    this.styles.destroy();
    this.poses.destroy();
    this.materials.destroy();
  }

  #holdMaterial(id: number, material: Material | null | undefined): void {
    const binding = this.bindings[id];
    if (binding && binding.material !== material) {
      binding.release();
      this.bindings[id] = undefined;
    }
    if (!material) return;
    for (const name in material._maps) {
      const texture = material._maps[name as keyof Material['_maps']];
      if (texture) this.#renderer.textures.keep(texture);
    }
    this.bindings[id]?.keepSamplers();
  }

  #syncPoses({ poses }: SceneStore): void {
    if (poses.version === this.#poseVersion) return;
    for (const { version, address, texels } of poses.bySlot.values()) {
      if (version <= this.#poseVersion) continue;
      const end = address + texels.length / 4;
      this.poses.reserve(end);
      this.poses.floats.set(texels, 4 * address);
      this.poses.touch(address, end);
    }
    this.poses.upload();
    this.#poseVersion = poses.version;
  }
}
