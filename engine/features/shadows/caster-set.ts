import type { UintList } from '../../core/growable.js';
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
import { IdSet } from './id-set.js';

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
  readonly slots = new IdSet();
  /** Those that are left out, since their level of an `LOD` was not chosen. */
  readonly unchosen = new IdSet();
  /** Those of `slots` that are under an `LOD`. */
  readonly #chosen = new IdSet();
  readonly #materialIds = new IdSet();
  readonly #geometryIds = new IdSet();
  #levels: LevelChooser | null = null;
  readonly #views = new WeakMap<Scene, View>();

  reset(outer: ViewPlan): void {
    // With the viewer's levels, a mesh is not shadowed by a different level of itself.
    this.#levels = outer.view._levelsFrom(outer.camera, outer.store);
    for (const ids of [this.slots, this.unchosen, this.#chosen, this.#materialIds, this.#geometryIds])
      ids.clear();
    this.triangles = 0;
    this.isIncomplete = false;
  }

  /** Asks the viewer whether a mesh's `LOD` level is chosen, and notes the answer, so that a later change is noticed. */
  isChosen(store: SceneStore, slot: number): boolean {
    const isChosen = this.#levels!.isChosen(store, slot);
    if (!isChosen) this.unchosen.push(slot);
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
    for (let i = 0; this.#levels && i < this.slots.length; i++) {
      if (store.flags[this.slots.items[i]] & Flag.UnderLod) this.#chosen.push(this.slots.items[i]);
    }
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
    this.slots.addMissing(other.slots);
    this.unchosen.addMissing(other.unchosen);
    this.#chosen.addMissing(other.#chosen);
    this.#materialIds.addMissing(other.#materialIds);
    this.#geometryIds.addMissing(other.#geometryIds);
    this.version = other.version;
  }

  hasAnyOf({ items, length }: UintList): boolean {
    if (length === 0 || this.slots.length === 0) return false;
    for (let i = 0; i < length; i++) if (this.slots.has(items[i])) return true;
    return false;
  }

  /** Whether a material, geometry, texture or level of detail has changed. */
  hasOtherLooks(outer: ViewPlan): boolean {
    const { store } = outer;
    const levels = outer.view._levelsFrom(outer.camera, store);
    const hasSwitched = ({ items, length }: UintList, wasChosen: boolean): boolean => {
      for (let i = 0; levels && i < length; i++) {
        if (store.flags[items[i]] & Flag.UnderLod && levels.isChosen(store, items[i]) !== wasChosen)
          return true;
      }
      return false;
    };
    if (hasSwitched(this.#chosen, true) || hasSwitched(this.unchosen, false)) return true;
    return this.isIncomplete || this.#newestResource(outer) > this.version;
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

/** `null` if the material casts no shadow, as with additive blending. */
function casterGroupOf({ material, group }: MaterialBinding, plainDepth: DrawGroup): DrawGroup | null {
  if (!group || !casts(material)) return null;
  return group.shapesDepth ? group : plainDepth;
}

export function casts({ _blend: blend, _castsWhenBlended: castsWhenBlended }: Material): boolean {
  return blend === 'opaque' || (blend !== 'additive' && castsWhenBlended);
}
