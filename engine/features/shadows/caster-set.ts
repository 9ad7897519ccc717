import { grown, UintList } from '../../core/growable.js';
import { nextVersion } from '../../core/version.js';
import type { DrawGroup } from '../../render/draw/draw-group.js';
import { DrawList } from '../../render/draw/draw-list.js';
import type { MaterialBinding } from '../../render/draw/scene-materials.js';
import { buildOpaqueList } from '../../render/view/opaque-meshes.js';
import type { RenderState } from '../../render/view/render-state.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { View } from '../../render/view/view.js';
import type { CameraState } from '../../render/visibility/camera-state.js';
import type { Selection } from '../../render/visibility/selection.js';
import type { Material } from '../../resources/material.js';
import type { LevelChooser } from '../../scene/lod-columns.js';
import type { SceneStore } from '../../scene/scene-store.js';
import type { Scene } from '../../scene/scene.js';
import { Flag } from '../../scene/store.enums.js';

/** Casters that were drawn together, and what tells whether they must be drawn again. */
export class CasterSet {
  /** The version at which they were drawn. */
  version = 0;
  list: DrawList | null = null;
  /** Those that are drawn. */
  readonly slots = new UintList();
  /** By slot, for those under an `LOD`, drawn or not: whether its level was chosen. */
  readonly choices = new Map<number, boolean>();
  /** A bit for each of `slots`, made when it is first needed. */
  #bits: Uint32Array = new Uint32Array(0);
  #hasBits = false;
  #levels: LevelChooser | null = null;
  readonly #views = new WeakMap<Scene, View>();

  /** Forgets the casters. Until they are next drawn, it stands in for the viewer's levels of detail, and notes what those choose. */
  reset(outer: ViewPlan): void {
    // With the viewer's levels, a mesh is not shadowed by a different level of itself.
    this.#levels = outer.view._levelsFrom(outer.camera, outer.store);
    this.choices.clear();
    this.slots.length = 0;
    this.list = null;
    this.#hasBits = false;
  }

  isChosen(store: SceneStore, slot: number): boolean {
    const isChosen = this.#levels!.isChosen(store, slot);
    this.choices.set(slot, isChosen);
    return isChosen;
  }

  /** Selects through the scene manager, as a nested view, and builds the draw list. `size` is the map's. */
  select(
    outer: ViewPlan,
    size: number,
    select: (camera: CameraState, selection: Selection) => void,
  ): RenderState {
    const { frame, scene, store, gpuScene } = outer;
    if (!this.#views.has(scene)) this.#views.set(scene, new View({ scene, camera: outer.view.camera }));
    const view = this.#views.get(scene)!;
    let selected!: RenderState;
    view._select = select;
    outer.nest(view, (state) => frame.hold((selected = state)));
    view._select = null;

    const { _camera: camera, _selection: selection } = selected;
    const { plainDepth } = gpuScene.materials.groups;
    const list = (this.list = frame.host.viewCache.use(selected, DrawList));
    buildOpaqueList(list, selection, store, gpuScene, frame.inputs, {
      groupOf: (binding) => casterGroupOf(binding, plainDepth),
      // Lines and points have no width, and so cast no shadow.
      skipsLinesAndPoints: true,
      // The normal offset covers half a texel.
      tolerance: { camera, share: outer.lodError > 0 ? 0.5 / size : 0 },
    });
    this.slots.reserve(selection.opaque.length);
    this.slots.items.set(selection.opaque.used);
    this.slots.length = selection.opaque.length;
    // Reading the resources' versions may bump them, so the set takes its own version afterwards.
    this.#newestResource(outer);
    this.version = nextVersion();
    return selected;
  }

  get triangles(): number {
    let triangles = 0;
    for (let i = 0; this.list && i < this.list.batches.count; i++)
      triangles += this.list.batches.items[i].triangles;
    return triangles;
  }

  has(slot: number): boolean {
    if (!this.#hasBits) this.#makeBits();
    return slot >> 5 < this.#bits.length && (this.#bits[slot >> 5] & (1 << slot)) !== 0;
  }

  hasAnyOf({ items, length }: UintList): boolean {
    for (let i = 0; i < length && this.slots.length > 0; i++) if (this.has(items[i])) return true;
    return false;
  }

  /** Whether a material, geometry, texture or level of detail has changed. */
  hasOtherLooks(outer: ViewPlan): boolean {
    if (!this.list) return false;
    const { store } = outer;
    const levels = this.choices.size > 0 ? outer.view._levelsFrom(outer.camera, store) : null;
    for (const [slot, wasChosen] of this.choices) {
      if (store.flags[slot] & Flag.UnderLod && levels?.isChosen(store, slot) !== wasChosen) return true;
    }
    return this.list.wasIncomplete || this.#newestResource(outer) > this.version;
  }

  #makeBits(): void {
    let bits = this.#bits.fill(0);
    for (const slot of this.slots.used) {
      if (slot >> 5 >= bits.length) bits = grown(bits, (slot >> 5) + 1);
      bits[slot >> 5] |= 1 << slot;
    }
    this.#bits = bits;
    this.#hasBits = true;
  }

  #newestResource(outer: ViewPlan): number {
    const { materialIds, geometryIds } = this.list!;
    const { items: geometries } = outer.store.meshes.geometries;
    let newest = 0;
    for (let i = 0; i < materialIds.length; i++)
      newest = Math.max(newest, depthVersionOf(materialIds.items[i], outer));
    for (let i = 0; i < geometryIds.length; i++)
      newest = Math.max(newest, geometries[geometryIds.items[i]]?._version ?? Infinity);
    return newest;
  }
}

/** Rises whenever the shadow of a material's meshes may have changed. */
export function depthVersionOf(materialId: number, { frame, store, gpuScene, services }: ViewPlan): number {
  const material = store.meshes.materials.items[materialId];
  if (!material) return Infinity;
  const binding = gpuScene.materials.bindingOf(materialId, material);
  binding.refresh(frame.inputs);
  const { group } = binding;
  let newest = binding.depthVersion;
  if (!group?.shapesDepth) return newest;
  const { shaping } = group.variants!.source;
  for (const { texture, sampler } of group.inputs) {
    const counts =
      shaping.readsSurface ||
      material._blend === 'multiply' ||
      sampler === 'scMap' ||
      shaping.uniforms.includes(sampler);
    if (counts) newest = Math.max(newest, services.textures.versionOf(texture));
  }
  return newest;
}

/** `null` if the material casts no shadow, as with additive blending. */
function casterGroupOf({ material, group }: MaterialBinding, plainDepth: DrawGroup): DrawGroup | null {
  if (!group || !casts(material)) return null;
  return group.shapesDepth ? group : plainDepth;
}

export function casts({ _blend: blend, _castsWhenBlended: castsWhenBlended }: Material): boolean {
  return blend === 'opaque' || (blend !== 'additive' && castsWhenBlended);
}
