import { grown, type UintList } from '../../core/growable.js';
import type { Encoder } from '../../gpu/encoder.js';
import type { Geometry } from '../../resources/geometry.js';
import { lastEdit } from '../../resources/last-edit.js';
import type { Registry } from '../../scene/registry.js';
import type { SceneStore } from '../../scene/scene-store.js';
import type { ShaderProgram } from '../../shader/shader.js';
import type { GeometryCache, GpuGeometry } from './gpu-geometry.js';
import { packInstances, packStyles } from './instance-table.js';
import { SlotTable } from './slot-table.js';

/** The transforms, styles and geometries of one scene, as one engine has them on the GPU. */
export class SceneTables {
  readonly instances: SlotTable;
  readonly styles: SlotTable;
  /** These three are indexed by geometry id. An entry is current as of the last {@link useGeometries} that listed it. */
  readonly geometries: (GpuGeometry | undefined)[] = [];
  pageIndices: Uint32Array = new Uint32Array(0);
  pullRanges: Int32Array = new Int32Array(0);
  /** Whether any of its geometries has had automatic levels of detail. */
  hasLevels = false;
  readonly geometryCache: GeometryCache;
  /** By geometry id: the version at which it was last synchronised. */
  #seenVersions: Float64Array = new Float64Array(0);

  constructor(encoder: Encoder, scatterProgram: ShaderProgram, geometryCache: GeometryCache) {
    this.instances = new SlotTable(encoder, scatterProgram, 4, packInstances);
    this.styles = new SlotTable(encoder, scatterProgram, 2, packStyles);
    this.geometryCache = geometryCache;
  }

  /** Catches up with a scene that has been refreshed. */
  sync(store: SceneStore): void {
    this.instances.sync(store, store.blockVersions, store.version);
    this.styles.sync(store, store.styleBlockVersions, store.styleVersion);
  }

  /**
   * Places those of these geometries that are new, and sends their edits. The cache must then be uploaded. If no geometry has changed
   * anywhere, it reads no geometry object.
   */
  useGeometries({ items: ids, length }: UintList, registry: Registry<Geometry>): void {
    const count = registry.items.length;
    const seen = (this.#seenVersions = grown(this.#seenVersions, count));
    this.pageIndices = grown(this.pageIndices, count);
    this.pullRanges = grown(this.pullRanges, count);
    // Writing far past its end would make an array sparse, and slow.
    while (this.geometries.length < count) this.geometries.push(undefined);
    const version = Math.max(lastEdit.geometry, registry.version);
    for (let i = 0; i < length; i++) {
      const id = ids[i];
      if (seen[id] === version) continue;
      const onGpu = (this.geometries[id] = this.geometryCache.use(registry.items[id]!).sync());
      this.pageIndices[id] = onGpu.placement?.page.sortIndex ?? 0;
      this.pullRanges[id] = onGpu.pullRange;
      this.hasLevels ||= onGpu.levels.length > 0;
      seen[id] = version;
    }
  }

  /** Keeps on the GPU the geometries that the scene holds, seen or not, and forgets the others. */
  keepHeld({ items }: Registry<Geometry>): void {
    items.forEach((geometry, id) => {
      if (geometry) this.geometryCache.keep(geometry);
      if (this.geometries[id] && this.geometries[id].geometry !== geometry) this.geometries[id] = undefined;
    });
  }

  destroy(): void {
    this.instances.destroy();
    this.styles.destroy();
  }
}
