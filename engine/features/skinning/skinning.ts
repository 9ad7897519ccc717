import pose from '../../../shaders/skinning/pose.glsl';
import { GpuCache } from '../../gpu/cache.js';
import type { Device } from '../../gpu/device.js';
import type { GpuScene } from '../../render/draw/gpu-scene.js';
import type { GeometryTable } from '../../render/gpu-scene/gpu-geometry.js';
import { MirroredTable, TableTexture } from '../../render/gpu-scene/table.js';
import type { Feature, RenderServices } from '../../render/view/feature.js';
import type { Geometry } from '../../resources/geometry.js';
import type { Pose } from '../../scene/poses.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Flag } from '../../scene/store.enums.js';
import { addChunks } from '../../shader/chunks.js';

addChunks({
  'hooks/vertex-functions': pose,
  'hooks/vertex-deform':
    'if ((scMeshFlags & SC_POSED) != 0) scApplyPose(int(scMeshExtra), position, normal, tangent);',
});

/** A scene's poses on the GPU. */
class PoseTable extends MirroredTable {
  /** The version at which each was last uploaded. */
  readonly #versions = new WeakMap<Pose, number>();

  /** Uploads the poses of those of these meshes that have new ones. */
  sync({ flags, poses }: SceneStore, slots: Uint32Array): void {
    for (let i = 0; i < slots.length; i++) {
      if (!(flags[slots[i]] & Flag.Posed)) continue;
      const pose = poses.bySlot.get(slots[i])!;
      if (this.#versions.get(pose) === pose.version) continue;
      const end = pose.address + pose.texels.length / 4;
      this.reserve(end);
      this.floats.set(pose.texels, 4 * pose.address);
      this.touch(pose.address, end);
      this.#versions.set(pose, pose.version);
    }
    this.upload();
  }
}

/** Skins and morph targets, applied in the vertex shader. */
export class Skinning implements Feature {
  readonly #device: Device;
  readonly #tables: GpuCache<SceneStore, PoseTable>;

  constructor({ device, collector }: RenderServices) {
    this.#device = device;
    this.#tables = new GpuCache(collector, () => new PoseTable(device));
  }

  extract(store: SceneStore, scene: GpuScene): void {
    const { bindings } = scene;
    const table = store.poses.bySlot.size > 0 ? this.#tables.use(store) : null;
    scene.meshTable = table;
    bindings.scPoses = table;
    // A geometry that has morphs binds its own.
    bindings.scMorphs = null;
  }

  keepHeld(store: SceneStore): void {
    if (store.poses.bySlot.size > 0) this.#tables.keep(store);
  }

  /** The morph targets, in the layout of skinning/pose.glsl. */
  geometryTables({ morphTargets, vertexCount }: Geometry): GeometryTable[] {
    if (morphTargets.length === 0) return [];
    const table = new TableTexture(this.#device);
    const texels = 3 * vertexCount;
    table.reserve(texels * morphTargets.length);
    morphTargets.forEach(({ positions, normals, tangents }, target) => {
      const floats = new Float32Array(4 * texels);
      [positions, normals, tangents].forEach((steps, part) => {
        steps?.forEach((step, i) => (floats[12 * Math.floor(i / 3) + 4 * part + (i % 3)] = step));
      });
      table.write(texels * target, texels * (target + 1), new Int32Array(floats.buffer), 0);
    });
    return [{ sampler: 'scMorphs', table }];
  }
}
