import lampShadowsChunk from '../../../shaders/lamps/lamp-shadows.glsl';
import lampsChunk from '../../../shaders/lamps/lamps.glsl';
import { grown, UintList } from '../../core/growable.js';
import { RadixSorter } from '../../core/radix-sort.js';
import { UniformBlock } from '../../gpu/buffer.js';
import type { Device } from '../../gpu/device.js';
import { Affine } from '../../math/transform.enums.js';
import { optionalCode } from '../../render/draw/mesh-programs.js';
import type { FrameInfo } from '../../render/frames/frame-clock.js';
import { MirroredTable } from '../../render/gpu-scene/table.js';
import type { Feature, RenderServices, WarmUp } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { CameraState } from '../../render/visibility/camera-state.js';
import { GroupKey } from '../../scene/node-group.js';
import { addChunks } from '../../shader/chunks.js';
import { warmUpCasters } from '../shadows/shadow-map.js';
import { ShadowPool } from '../shadows/shadow-pool.js';
import { LAMP_SHADOW_PASS } from './lamp-shadow-map.js';
import { LampShadows, layersOf } from './lamp-shadows.js';
import { CUBE_FACES, type LampSlot } from './lamp-slots.js';
import type { Lamp } from './lamp.js';
import { LightClusters } from './light-clusters.js';

addChunks({
  'lamps/lamp-shadows.glsl': lampShadowsChunk,
  'hooks/light-functions': lampsChunk,
  'hooks/direct-light': '#ifndef SC_NO_LAMPS\nlight += scLightOfLamps();\n#endif',
});

export const LAMPS = /* @__PURE__ */ new GroupKey<Lamp>();

const LAMP_CODE = optionalCode('SC_NO_LAMPS');
const SHADOW_CODE = optionalCode('SC_NO_LAMP_SHADOWS');
const TEXELS_PER_LAMP = 4;

class LampBlock extends UniformBlock {
  constructor(device: Device) {
    super(device, 8);
  }
}

/** Point and spot lights, by clustered forward shading. A view's lamps and their clusters lie in one table. */
export class Lamps implements Feature {
  readonly #frame: FrameInfo;
  readonly #shadows: ShadowPool<LampShadows>;
  readonly #clusters = new LightClusters();
  readonly #sorter = new RadixSorter();
  /** The slots of the lamps with some intensity, near to far. */
  readonly #slots = new UintList();
  readonly #forward = new Float64Array(3);
  #ints: Int32Array = new Int32Array(0);
  #floats: Float32Array = new Float32Array(0);

  constructor(services: RenderServices) {
    this.#frame = services.frame;
    this.#shadows = new ShadowPool(services, LampShadows);
  }

  plan(view: ViewPlan): void {
    const { bindings } = view;
    const all = view.store.group(LAMPS).nodes;
    bindings.ScLampBlock = bindings.scLamps = bindings.scLampShadows = null;
    if (all.length === 0) return;
    const lamps = view.nodesOf(LAMPS).filter(({ intensity }) => intensity > 0);
    const layersNeeded = all.reduce((sum, lamp) => sum + layersOf(lamp), 0);
    view.needCode(LAMP_CODE);
    if (layersNeeded > 0) view.needCode(SHADOW_CODE);
    const shadows = layersNeeded > 0 && view.view.shadows ? this.#shadows.use(view) : null;
    bindings.scLampShadows = shadows && shadows.plan(view, lamps, layersNeeded, this.#frame.time);
    if (lamps.length === 0) return;

    const table = view.retained(MirroredTable, LAMPS);
    const texels = this.#describeAll(view, lamps, shadows);
    table.assign(this.#ints, texels);
    table.upload();
    const block = view.retained(LampBlock);
    const { slicing, maskTexels } = this.#clusters;
    block.floats.set([slicing.start, slicing.length, slicing.factor]);
    block.ints[4] = maskTexels;
    block.upload();
    bindings.scLamps = table;
    bindings.ScLampBlock = block;
  }

  warmUp(warmUp: WarmUp): void {
    warmUpCasters(warmUp, LAMP_SHADOW_PASS, warmUp.store.group(LAMPS).nodes);
  }

  /** Writes the clusters' masks and then the lamps, and returns how many texels that took. */
  #describeAll({ store, camera }: ViewPlan, lamps: readonly Lamp[], shadows: LampShadows | null): number {
    const maskTexels = LightClusters.texelsFor(lamps.length);
    const texels = maskTexels + TEXELS_PER_LAMP * lamps.length;
    if (4 * texels > this.#ints.length) {
      this.#ints = grown(this.#ints, 4 * texels);
      this.#floats = new Float32Array(this.#ints.buffer);
    }

    const slots = this.#slots;
    const depths = this.#sorter.floatKeys(lamps.length);
    const { spheres } = store.octree;
    slots.length = 0;
    for (const lamp of lamps) {
      const at = 4 * lamp._slot;
      // A restored state draws lamps where they are now.
      lamp._writeSphere(spheres, at, camera.exposure);
      depths[slots.length] = camera.depthOf(spheres[at], spheres[at + 1], spheres[at + 2]);
      slots.push(lamp._slot);
    }
    this.#sorter.sortByFloats(slots.items, slots.length);
    this.#clusters.build(this.#ints, slots, spheres, camera);
    for (let i = 0; i < slots.length; i++) {
      const lamp = store.nodes[slots.items[i]] as Lamp;
      this.#describe(lamp, 4 * (maskTexels + TEXELS_PER_LAMP * i), camera, shadows?.slots.slotOf(lamp));
    }
    return texels;
  }

  /** Writes one lamp's texels, in the layout of lamps/lamps.glsl. */
  #describe(
    lamp: Lamp,
    at: number,
    { position: eye, exposure }: CameraState,
    maps: LampSlot | undefined,
  ): void {
    const floats = this.#floats;
    const { world } = lamp._store!;
    const { color, intensity, _cone: cone } = lamp;
    floats.fill(0, at, at + 4 * TEXELS_PER_LAMP);
    for (let axis = 0; axis < 3; axis++) {
      floats[at + axis] = world[Affine.Size * lamp._slot + Affine.Translation + axis] - eye[axis];
      floats[at + 4 + axis] = color[axis] * intensity * (maps?.strength ?? 1);
    }
    floats[at + 3] = 1 / Math.max(lamp._rangeAt(exposure) ** 2, 1e-12);
    [floats[at + 7], floats[at + 11]] = lamp._coneFalloff;
    if (cone) floats.set(lamp._worldForward(this.#forward), at + 8);
    if (!maps?.layers.length) return;
    for (let face = 0; face < CUBE_FACES; face++) {
      this.#ints[at + 12 + Math.floor(face / 3)] |=
        maps.layers[face % maps.layers.length] << (6 * (face % 3));
    }
    floats[at + 14] = maps.isCube ? -maps.halfSpan : maps.halfSpan;
    floats[at + 15] = maps.near;
  }
}
