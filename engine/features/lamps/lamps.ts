import { grown } from '../../core/growable.js';
import { RadixSorter } from '../../core/radix-sort.js';
import { Affine } from '../../math/transform.enums.js';
import { GpuCache } from '../../gpu/cache.js';
import { LightClusters } from './light-clusters.js';
import type { Pass } from '../../render/pass.js';
import type { Renderer } from '../../render/view/renderer.js';
import { MirroredTable } from '../../render/tables/mirrored-table.js';
import type { ViewFrame } from '../../render/view/view-plan.js';
import { AT } from '../../render/view/view-uniforms.js';
import { SpotLight, type Lamp } from './lamp.js';

const TEXELS_PER_LAMP = 4;
const forward = /* @__PURE__ */ new Float64Array(3);

/** Describes the view's point and spot lights, and their clusters, in one table. */
export const lampsPass: Pass = {
  name: 'lamps',
  reads: ['shadows'],
  writes: ['lighting'],
  applies: (frame) => frame.state._selection.lamps.length > 0,
  run: (frame) => frame.renderer.part(LampTables).write(frame),
};

class LampTables {
  readonly #tables: GpuCache<ViewFrame, MirroredTable>;
  readonly #clusters = new LightClusters();
  readonly #sorter = new RadixSorter();
  #ints: Int32Array = new Int32Array(0);
  #floats: Float32Array = new Float32Array(0);

  constructor({ collector, device }: Renderer) {
    this.#tables = new GpuCache(collector, () => new MirroredTable(device));
  }

  write(frame: ViewFrame): void {
    const { _selection: selection, _camera: camera, _scene: scene } = frame.state;
    const { lamps } = selection;
    const { nodes, octree } = scene._store;
    const maskTexels = LightClusters.texelsFor(lamps.length);
    const texels = maskTexels + TEXELS_PER_LAMP * lamps.length;
    if (4 * texels > this.#ints.length) {
      this.#ints = grown(this.#ints, 4 * texels);
      this.#floats = new Float32Array(this.#ints.buffer);
    }

    const depths = this.#sorter.floatKeys(lamps.length);
    const { spheres } = octree;
    for (let i = 0; i < lamps.length; i++) {
      const at = 4 * lamps.items[i];
      // A restored state draws lamps where they are now.
      (nodes[lamps.items[i]] as Lamp)._writeSphere(spheres, at);
      depths[i] = camera.depthOf(spheres[at], spheres[at + 1], spheres[at + 2]);
    }
    this.#sorter.sortByFloats(lamps.items, lamps.length);
    this.#clusters.build(this.#ints, lamps, spheres, camera);
    for (let i = 0; i < lamps.length; i++) {
      this.#describe(nodes[lamps.items[i]] as Lamp, 4 * (maskTexels + TEXELS_PER_LAMP * i), frame);
    }

    const table = this.#tables.use(frame);
    table.assign(this.#ints, texels);
    table.upload();
    this.#publish(frame, table);
  }

  /** As light/lamps.glsl reads it. */
  #describe(lamp: Lamp, at: number, { state, shadows }: ViewFrame): void {
    const floats = this.#floats;
    const { world } = state._scene._store;
    const { color, intensity } = lamp;
    for (let axis = 0; axis < 3; axis++) {
      floats[at + axis] =
        world[Affine.Size * lamp._slot + Affine.Translation + axis] - state._camera.position[axis];
      floats[at + 4 + axis] = color[axis] * intensity;
    }
    floats[at + 3] = 1 / Math.max(lamp.range ** 2, 1e-12);
    if (lamp instanceof SpotLight) {
      const rim = Math.cos(lamp.angle);
      const scale = 1 / Math.max(Math.cos(lamp.innerAngle) - rim, Math.min(1 - rim, 0.001));
      floats[at + 7] = scale;
      floats.set(lamp._worldForward(forward), at + 8);
      floats[at + 11] = -rim * scale;
    } else {
      floats.fill(0, at + 7, at + 11);
      floats[at + 11] = 1;
    }
    const maps = shadows?.mapsOf(lamp);
    if (!maps) {
      floats[at + 12] = floats[at + 13] = floats[at + 14] = floats[at + 15] = 0;
      return;
    }
    floats[at + 12] = maps.firstLayer;
    floats[at + 13] = maps.strength;
    floats[at + 14] = maps.isCube ? -maps.halfSpan : maps.halfSpan;
    floats[at + 15] = maps.near;
  }

  #publish({ uniforms, textures }: ViewFrame, table: MirroredTable): void {
    const { slicing, maskTexels } = this.#clusters;
    uniforms.ints[AT.lampMaskTexels] = maskTexels;
    uniforms.floats[AT.lampSlicing] = slicing.start;
    uniforms.floats[AT.lampSlicing + 1] = slicing.length;
    uniforms.floats[AT.lampSlicing + 2] = slicing.factor;
    uniforms.touch();
    textures.scLamps = table.texture!;
  }
}
