import { grown, UintList } from '../../core/growable.js';
import { nextVersion } from '../../core/version.js';
import type { DrawGroup } from '../../render/draw/draw-group.js';
import { DrawList } from '../../render/draw/draw-list.js';
import type { MaterialBinding } from '../../render/draw/scene-materials.js';
import { buildOpaqueList } from '../../render/view/opaque-meshes.js';
import type { RenderState } from '../../render/view/render-state.js';
import { depthVersionOf } from '../../render/view/shadow-version.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { View } from '../../render/view/view.js';
import type { CameraState } from '../../render/visibility/camera-state.js';
import type { Selection } from '../../render/visibility/selection.js';
import type { Material } from '../../resources/material.js';
import type { LevelChooser, LevelTest } from '../../scene/lod-columns.js';
import type { SceneStore } from '../../scene/scene-store.js';
import type { Scene } from '../../scene/scene.js';
import { Flag } from '../../scene/store.enums.js';

export interface SelectedCasters {
  readonly casters: CasterSet;
  readonly state: RenderState;
  readonly list: DrawList;
}

/** Casters that are in a map together, and what tells whether they must be drawn again. It holds nothing of the scene. */
export class CasterSet implements LevelTest {
  /** The version at which they were drawn. */
  version = 0;
  triangles = 0;
  /** Whether any was drawn with a stand-in for its program. */
  isIncomplete = false;
  /** Those that are drawn. */
  readonly slots = new UintList();
  /** By slot, for those under an `LOD`, drawn or not: whether its level was chosen. */
  readonly choices = new Map<number, boolean>();
  readonly #materialIds = new UintList();
  readonly #geometryIds = new UintList();
  /** A bit for each of `slots`, made when it is first needed. */
  #bits: Uint32Array = new Uint32Array(0);
  #hasBits = false;
  #levels: LevelChooser | null = null;
  readonly #views = new WeakMap<Scene, View>();

  reset(outer: ViewPlan): void {
    // With the viewer's levels, a mesh is not shadowed by a different level of itself.
    this.#levels = outer.view._levelsFrom(outer.camera, outer.store);
    this.choices.clear();
    this.triangles = this.slots.length = this.#materialIds.length = this.#geometryIds.length = 0;
    this.isIncomplete = this.#hasBits = false;
  }

  /** Asks the viewer whether a mesh's `LOD` level is chosen, and notes the answer, so that a later change is noticed. */
  isChosen(store: SceneStore, slot: number): boolean {
    const isChosen = this.#levels!.isChosen(store, slot);
    this.choices.set(slot, isChosen);
    return isChosen;
  }

  /** Selects anew through the scene manager, as a nested view, and builds the draw list. `size` is the map's. */
  select(
    outer: ViewPlan,
    size: number,
    select: (camera: CameraState, selection: Selection) => void,
  ): SelectedCasters {
    const { frame, scene, store, gpuScene } = outer;
    if (!this.#views.has(scene)) this.#views.set(scene, new View({ scene, camera: outer.view.camera }));
    const view = this.#views.get(scene)!;
    let state!: RenderState;
    this.reset(outer);
    view._select = select;
    outer.nest(view, (selected) => frame.hold((state = selected)));
    view._select = null;

    const { _camera: camera, _selection: selection } = state;
    const { plainDepth } = gpuScene.materials.groups;
    const list = frame.host.viewCache.use(state, DrawList);
    buildOpaqueList(list, selection, store, gpuScene, frame.inputs, {
      groupOf: (binding) => casterGroupOf(binding, plainDepth),
      // Lines and points have no width, and so cast no shadow.
      skipsLinesAndPoints: true,
      // The normal offset covers half a texel.
      tolerance: { camera, share: outer.lodError > 0 ? 0.5 / size : 0 },
    });
    this.slots.assign(selection.opaque);
    this.#materialIds.assign(list.materialIds);
    this.#geometryIds.assign(list.geometryIds);
    for (let i = 0; i < list.batches.count; i++) this.triangles += list.batches.items[i].triangles;
    // Reading the resources' versions may bump them, so the set takes its own version afterwards.
    this.#newestResource(outer);
    this.version = nextVersion();
    return { casters: this, state, list };
  }

  /** Takes in casters that have been drawn since. Those that have left the map stay, which at worst causes a needless drawing. */
  add(other: CasterSet): void {
    for (const slot of other.slots.used) {
      if (this.has(slot)) continue;
      this.slots.push(slot);
      this.#setBit(slot);
    }
    for (const [slot, isChosen] of other.choices) this.choices.set(slot, isChosen);
    addMissing(this.#materialIds, other.#materialIds);
    addMissing(this.#geometryIds, other.#geometryIds);
    this.version = other.version;
  }

  has(slot: number): boolean {
    if (!this.#hasBits) this.#makeBits();
    return slot >> 5 < this.#bits.length && (this.#bits[slot >> 5] & (1 << slot)) !== 0;
  }

  hasAnyOf({ items, length }: UintList): boolean {
    if (length === 0 || this.slots.length === 0) return false;
    for (let i = 0; i < length; i++) if (this.has(items[i])) return true;
    return false;
  }

  /** Whether a material, geometry, texture or level of detail has changed. */
  hasOtherLooks(outer: ViewPlan): boolean {
    const { store } = outer;
    const levels = this.choices.size > 0 ? outer.view._levelsFrom(outer.camera, store) : null;
    for (const [slot, wasChosen] of this.choices) {
      if (store.flags[slot] & Flag.UnderLod && levels?.isChosen(store, slot) !== wasChosen) return true;
    }
    return this.isIncomplete || this.#newestResource(outer) > this.version;
  }

  #makeBits(): void {
    const { items, length } = this.slots;
    this.#bits.fill(0);
    for (let i = 0; i < length; i++) this.#setBit(items[i]);
    this.#hasBits = true;
  }

  #setBit(slot: number): void {
    if (slot >> 5 >= this.#bits.length) this.#bits = grown(this.#bits, (slot >> 5) + 1);
    this.#bits[slot >> 5] |= 1 << slot;
  }

  #newestResource(outer: ViewPlan): number {
    const materialIds = this.#materialIds;
    const geometryIds = this.#geometryIds;
    const { items: geometries } = outer.store.meshes.geometries;
    let newest = 0;
    for (let i = 0; i < materialIds.length; i++)
      newest = Math.max(newest, depthVersionOf(materialIds.items[i], outer));
    for (let i = 0; i < geometryIds.length; i++)
      newest = Math.max(newest, geometries[geometryIds.items[i]]?._version ?? Infinity);
    return newest;
  }
}

function addMissing(ids: UintList, more: UintList): void {
  const known = new Set(ids.used);
  for (const id of more.used) if (!known.has(id)) ids.push(id);
}

/** `null` if the material casts no shadow, as with additive blending. */
function casterGroupOf({ material, group }: MaterialBinding, plainDepth: DrawGroup): DrawGroup | null {
  if (!group || !casts(material)) return null;
  return group.shapesDepth ? group : plainDepth;
}

export function casts({ _blend: blend, _castsWhenBlended: castsWhenBlended }: Material): boolean {
  return blend === 'opaque' || (blend !== 'additive' && castsWhenBlended);
}
