/*
 * Screen-space decals. The meshes that a view's decals touch are drawn into a G-buffer of their own. Each decal then draws its
 * box, and shades the points of that buffer that lie inside. So decals suit skinned, displaced and simplified meshes alike.
 */
import projection from '../../../shaders/decals/projection.glsl';
import { UintList } from '../../core/growable.js';
import type { Device } from '../../gpu/device.js';
import type { Bindings } from '../../gpu/encoder.js';
import type { FixedState } from '../../gpu/state-cache.js';
import { DrawList } from '../../render/draw/draw-list.js';
import type { MeshPass } from '../../render/draw/mesh-shaders.js';
import type { Feature, RenderServices, WarmUp } from '../../render/view/feature.js';
import { OpaqueMeshes } from '../../render/view/opaque-meshes.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { applyRenderOrder } from '../../render/visibility/depth-sorter.js';
import { KeyTally } from '../../render/visibility/key-tally.js';
import { Selection } from '../../render/visibility/selection.js';
import type { Mesh } from '../../scene/mesh.js';
import { GroupKey } from '../../scene/node-group.js';
import { Flag } from '../../scene/store.enums.js';
import { addChunks } from '../../shader/chunks.js';
import { G_BUFFER_PASS, gBufferFormats } from '../prepass/prepass.js';
import { planSceneBehind } from '../transparency/scene-behind.js';
import { groupByKey } from '../transparency/screen-cells.js';

addChunks({ 'decals/projection.glsl': projection });

export const DECALS: GroupKey<Mesh> = /* @__PURE__ */ new GroupKey<Mesh>();

const OVER: FixedState = { blending: 'over', depthTest: true, cull: 'back' };
const MULTIPLY: FixedState = { ...OVER, blending: 'multiply' };
export const DECAL_PASS: MeshPass = {
  variant: { stage: 'mesh/color-stage.glsl', defines: ['SC_DECAL'] },
  shades: true,
  state: ({ blending }) => (blending === 'multiply' ? MULTIPLY : OVER),
};

export class Decals implements Feature {
  readonly #device: Device;

  constructor({ device }: RenderServices) {
    this.#device = device;
  }

  plan(view: ViewPlan): void {
    const slots = view.selection.slotsOf(DECALS);
    if (slots.length === 0) return;
    const receivers = view.retained(Receivers).plan(view, slots);
    if (!receivers) return;
    const list = view.retained(DecalList).fill(view, slots);
    view.planPictures(list.groups);
    const behind = planSceneBehind(view, list.groups);
    view.onScene((target) =>
      view.addPass({
        name: 'decals',
        ...target,
        bindings: { ...view.bindings, ...behind, ...receivers },
        textures: list.groups,
        draw: (pass) => (view.services.counters.triangles += list.draw(pass, DECAL_PASS)),
      }),
    );
  }

  warmUp(warmUp: WarmUp): void {
    const materials = new Set(warmUp.store.group(DECALS).nodes.map(({ material }) => material));
    if (materials.size === 0) return;
    warmUp.meshes(G_BUFFER_PASS, gBufferFormats(this.#device));
    warmUp.meshes({ ...DECAL_PASS, draws: (material) => materials.has(material) }, warmUp.sceneFormats);
  }
}

/** The opaque meshes of a view whose spheres touch those of its decals. */
class Receivers extends OpaqueMeshes {
  readonly #selection = new Selection();
  readonly #touched = new UintList();

  /** Adds the pass that draws them, and returns its images. `null` if there are none. */
  plan(view: ViewPlan, decals: UintList): Bindings | null {
    const { store, services } = view;
    const { spheres } = store.octree;
    const isTouched = new Uint8Array(store.nodes.length);
    for (const slot of decals.used) {
      this.#touched.length = 0;
      store.octree.querySphere(
        spheres[4 * slot],
        spheres[4 * slot + 1],
        spheres[4 * slot + 2],
        spheres[4 * slot + 3],
        this.#touched,
      );
      for (let i = 0; i < this.#touched.length; i++) isTouched[this.#touched.items[i]] = 1;
    }
    const { opaque } = this.#selection;
    opaque.length = 0;
    this.#selection.forgetTally();
    for (const slot of view.opaque.slots.used)
      if (isTouched[slot] && (store.nodes[slot] as Mesh).receiveDecals) opaque.push(slot);
    if (opaque.length === 0) return null;

    this.build(this.#selection, view.gpuScene, view.frame.inputs, view.globals, view.tolerance);
    const color = gBufferFormats(services.device).color.map((format) => view.createImage(1, format));
    const depth = view.createImage(1, 'depth32f');
    view.addOpaquePass(G_BUFFER_PASS, {
      name: 'decals',
      color,
      depth,
      clearColor: [0, 0, 0, 0],
      clearDepth: true,
      draw: (pass) => this.draw(pass, G_BUFFER_PASS),
    });
    return { scDepth: depth, scNormalRoughness: color[0] };
  }
}

/** A view's decals as draws, in the order in which they lie on each other. */
class DecalList extends DrawList {
  readonly #keys = new KeyTally();

  fill(view: ViewPlan, slots: UintList): this {
    const { store, gpuScene } = view;
    const { meshes, batchKeys, flags } = store;
    if (store.hasRenderOrders) applyRenderOrder(slots, store);
    this.#keys.reset(batchKeys);
    this.#keys.add(slots, batchKeys);
    this.begin(store, gpuScene, [this.#keys], view.frame.inputs);
    for (const slot of groupByKey(slots.used, (slot) => this.groupOf(meshes.materialIds[slot]), view)) {
      const group = this.groupOf(meshes.materialIds[slot]);
      const geometry = gpuScene.tables.geometries[meshes.geometryIds[slot]]!;
      if (!group) continue;
      this.batches.reserve(group, geometry, (flags[slot] & Flag.Mirrored) !== 0, 1);
      this.batches.write(slot << 2, geometry.pullRange);
    }
    this.finish();
    return this;
  }
}
