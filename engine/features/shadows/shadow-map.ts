import pcf from '../../../shaders/shadows/pcf.glsl';
import { UintList } from '../../core/growable.js';
import type { FrameGraph, ImageHandle } from '../../graph/frame-graph.js';
import type { Rectangle } from '../../math/rectangle.js';
import { WRITE_DEPTH } from '../../render/draw/draw-group.js';
import { optionalCode } from '../../render/draw/mesh-programs.js';
import type { MeshPass } from '../../render/draw/mesh-shaders.js';
import type { WarmUp } from '../../render/view/feature.js';
import { depthVersionOf } from '../../render/view/shadow-version.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { GlobalsBlock } from '../../render/view/view-uniforms.js';
import { CameraState } from '../../render/visibility/camera-state.js';
import { isShown, type Selection } from '../../render/visibility/selection.js';
import type { Material } from '../../resources/material.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Flag, KeyField } from '../../scene/store.enums.js';
import { addChunks } from '../../shader/chunks.js';
import type { Variant } from '../../shader/shader.js';
import type { Light } from '../lighting/light.js';
import { CachingPolicy } from './caching-policy.js';
import { CasterSet, casts, type SelectedCasters } from './caster-set.js';
import { findExposed, type Scroll, scrollBetween } from './scroll.js';
import { StillImage } from './still-image.js';

addChunks({ 'shadows/pcf.glsl': pcf });

/** How far the PCF kernel and the normal offset reach beyond a receiver, in texels. */
export const FILTER_MARGIN = 8;
/** Tells mesh/depth-stage.glsl to dither partly transparent casters. */
const COVERAGE_STEPS = 16;

const DITHER_CODE = optionalCode('SC_NO_DITHERED_CASTERS');

/** No faces are culled, so that a single-sided sheet casts a shadow whichever way it faces. */
export function shadowPass(variant: Variant): MeshPass {
  return { variant, isDepthOnly: true, hasStandIn: true, hasStaticVariant: true, state: () => WRITE_DEPTH };
}

/** Compiles a scene's casters for one type of light, so that switching shadows on later causes no stall. */
export function warmUpCasters(warmUp: WarmUp, meshPass: MeshPass, lights: readonly Light[]): void {
  const isInUse = lights.some(({ shadows }) => shadows);
  warmUp.meshes(meshPass, isInUse ? { color: [], hasDepth: true } : undefined);
}

/** Has the shadow filter look for dither if any of a scene's materials could cast it, in view or not. */
function expectDither(view: ViewPlan): void {
  const dithers = (material: Material | null): boolean =>
    !!material && casts(material) && (material._blend !== 'opaque' || material.alphaCutoff > 0);
  if (view.store.meshes.materials.items.some(dithers)) view.needCode(DITHER_CODE);
}

/** A sun's map reaches this share of its half width deeper than it must, so that it can scroll as the viewer moves away from the light. */
const SPARE_DEPTH = 0.25;

/**
 * One shadow map. It is a nested view from the light, and is cached until its camera or its casters change. Where few of many casters
 * move, the others are kept in a {@link StillImage}, and only the movers are drawn again. A map that follows the viewer shifts its still image, and draws only the edge that is new.
 */
export abstract class ShadowMap {
  readonly layer: number;
  /** The camera that it was last drawn with. */
  readonly camera = new CameraState();
  /** In texels. */
  protected readonly size: number;
  /** Whether its casters had changed when it was last planned. */
  protected isDynamic = false;
  /** Whether it holds only the casters that {@link narrow} left. */
  protected isNarrowed = false;
  protected abstract readonly meshPass: MeshPass;
  readonly #area: Rectangle;
  /** The camera that was last asked for, and the one that casters were culled to. */
  readonly #aim = new CameraState();
  readonly #volume = new CameraState();
  /** Without a still image, all casters are in `#still`. A scroll draws `#exposed`, which then join those. */
  readonly #still = new CasterSet();
  readonly #moving = new CasterSet();
  readonly #exposed = new CasterSet();
  readonly #policy = new CachingPolicy();
  #drawn: { graph: FrameGraph; layers: number; isWhole: boolean } | null = null;
  /** The version of the scene that the casters were last checked for. */
  #checkedVersion = 0;

  /** `x` and `y` place a map that is smaller than its layer. */
  constructor(layer: number, size: number, x = 0, y = 0) {
    this.#area = { x, y, width: size, height: size };
    this.layer = layer;
    this.size = size;
  }

  forgetImage(): void {
    this.#drawn = null;
  }

  /** Narrows the frustum that casters are culled to, if it can, and returns whether it did. */
  protected narrow?(volume: CameraState): boolean;

  /** Fits `camera` and the casters in `selection.opaque` to each other. */
  protected abstract fit(camera: CameraState, selection: Selection, store: SceneStore): void;

  /** Whether more casters can be drawn with a camera that was fitted to others. */
  protected abstract admits(casters: UintList, camera: CameraState, store: SceneStore): boolean;

  /** Whether it holds a map that was drawn for this view's layers and detail. */
  protected hasImageFor({ view, lodError }: ViewPlan): boolean {
    const drawn = this.#drawn;
    return (
      drawn?.graph.wasDropped === false && drawn.layers === view.layers && drawn.isWhole === (lodError === 0)
    );
  }

  protected isAimedAs(aim: CameraState): boolean {
    return aim.equals(this.#aim);
  }

  protected hasSceneChanged({ store }: ViewPlan): boolean {
    return store.version !== this.#checkedVersion;
  }

  /** Whether it would pay to keep the still casters apart from the movers. */
  protected maySplit(outer: ViewPlan, aim: CameraState): boolean {
    const policy = this.#policy;
    if (!this.hasImageFor(outer) || !policy.maySplit(this.#still, outer.store, this.#changes(outer).length))
      return false;
    return policy.isSteady(!this.isAimedAs(aim)) || !!this.#scrollTo(aim);
  }

  /** Adds the passes that bring its layer of `atlas` up to date, if it `isStale` or any of its casters has changed. */
  protected planIfChanged(outer: ViewPlan, atlas: ImageHandle, aim: CameraState, isStale: boolean): void {
    const hadImage = this.hasImageFor(outer);
    const isAimedAnew = hadImage && !this.isAimedAs(aim);
    const scroll = isAimedAnew && !this.isNarrowed ? this.#scrollTo(aim) : null;
    this.#policy.tick(outer.store, this.#moving);
    const change = isStale && !scroll ? 'still' : this.#findChange(outer);
    this.isDynamic = !isStale && change !== null;

    if (change || scroll) {
      const splits = this.maySplit(outer, aim);
      const mayUpdate =
        change !== 'still' && !this.#policy.wantsMerge && (splits || !change || this.#hasMovers);
      if (!mayUpdate || !this.#planUpdate(outer, atlas, scroll)) this.#planAll(outer, atlas, aim, splits);
      this.#aim.copy(aim);
      this.#drawn = { graph: outer.graph, layers: outer.view.layers, isWhole: outer.lodError === 0 };
    }
    if (!hadImage) this.#policy.restart();
    if (isAimedAnew) this.#policy.noteAim();
    this.#checkedVersion = outer.store.version;
  }

  get #hasMovers(): boolean {
    return this.#moving.slots.length > 0;
  }

  #changes({ store }: ViewPlan): UintList {
    return store.changedSince(this.#checkedVersion);
  }

  #scrollTo(aim: CameraState): Scroll | null {
    return this.#policy.mayScroll(this.#still) ? scrollBetween(this.camera, aim, this.size) : null;
  }

  #findChange(outer: ViewPlan): 'still' | 'moving' | null {
    const changed = this.#changes(outer);
    if (this.#still.hasAnyOf(changed) || this.#still.hasOtherLooks(outer)) return 'still';
    if (this.#moving.hasAnyOf(changed) || this.#moving.hasOtherLooks(outer)) return 'moving';
    for (let i = 0; i < changed.length; i++) if (this.#isCaster(changed.items[i], outer)) return 'moving';
    return null;
  }

  #isCaster(slot: number, { store, view }: ViewPlan): boolean {
    const { spheres } = store.octree;
    if (!(store.flags[slot] & Flag.CastsShadows) || !isShown(store, slot, view.layers)) return false;
    return this.#volume.frustum.touchesSphere(
      spheres[4 * slot],
      spheres[4 * slot + 1],
      spheres[4 * slot + 2],
      spheres[4 * slot + 3],
    );
  }

  #planAll(outer: ViewPlan, atlas: ImageHandle, aim: CameraState, splits: boolean): void {
    const { store, view } = outer;
    const movers = new UintList();
    this.#volume.copy(aim);
    if (aim.orthographic) this.#volume.far += SPARE_DEPTH * aim.halfWidth;
    this.isNarrowed = this.narrow?.(this.#volume) ?? false;
    this.#policy.wantsMerge = false;
    this.#moving.reset(outer);
    const drawn = this.#still.select(outer, this.size, (camera, selection) => {
      camera.copy(this.#volume);
      selection.selectMeshes(store, this.#volume, view.layers, this.#still, Flag.CastsShadows);
      this.fit(camera, selection, store);
      if (!splits) return;
      this.#takeMovers(selection, this.#still, movers, outer);
      if (this.#policy.accepts(movers.length, selection.opaque.length)) return;
      this.#still.unchosen.clear();
      selection.selectMeshes(store, this.#volume, view.layers, this.#still, Flag.CastsShadows);
      this.fit(camera, selection, store);
      movers.length = 0;
    });
    this.camera.copy(drawn.state._camera);
    if (!this.#drawn || !outer.frame.isLive) expectDither(outer);
    this.#addPass(outer, atlas, drawn, true);
    if (movers.length === 0) return;
    const image = outer.frame.host.viewCache.use(this, StillImage);
    image.save(outer, atlas, this.layer, this.#area, this.#still.version);
    this.#drawMovers(outer, atlas, image, movers);
  }

  /** Moves what has changed lately out of the selection, and out of the `casters` that it is for. */
  #takeMovers(selection: Selection, casters: CasterSet, movers: UintList, outer: ViewPlan): void {
    const { slotVersions, batchKeys, meshes } = outer.store;
    const { settledVersion } = this.#policy;
    const changingKeys = new Uint8Array(batchKeys.count);
    selection.tally(outer.store);
    for (const key of selection.opaqueKeys.keys.used) {
      const geometry = meshes.geometries.items[batchKeys.fields[KeyField.Size * key + KeyField.Geometry]]!;
      const material = batchKeys.fields[KeyField.Size * key + KeyField.Material];
      changingKeys[key] =
        Math.max(geometry._version, depthVersionOf(material, outer)) > settledVersion ? 1 : 0;
    }

    const hasMoved = (slot: number): boolean => slotVersions[slot] > settledVersion;
    moveWhere(selection.opaque, movers, (slot) => hasMoved(slot) || !!changingKeys[batchKeys.bySlot[slot]]);
    moveWhere(casters.unchosen, movers, hasMoved);
    selection.forgetTally();
  }

  /** Draws only the movers, and what a scroll exposes. Returns false if the whole map must be drawn after all. */
  #planUpdate(outer: ViewPlan, atlas: ImageHandle, scroll: Scroll | null): boolean {
    const { store } = outer;
    const image = outer.frame.host.viewCache.use(this, StillImage);
    const isSaved = image.version === this.#still.version;
    if (!isSaved && this.#hasMovers) return false;
    const camera = scroll?.camera ?? this.camera;
    if (scroll) {
      this.#volume.copy(camera);
      this.#volume.near = -Infinity;
    }
    const movers = this.#listMovers(outer);
    const exposed = new UintList();
    if (scroll) {
      const found = findExposed(store, scroll, this.size);
      for (const slot of movers.used) found.delete(slot);
      for (const slot of found) if (this.#isCaster(slot, outer)) exposed.push(slot);
    }
    const isPossible = this.admits(movers, camera, store) && this.admits(exposed, camera, store);
    if (!isPossible || !this.#policy.accepts(movers.length, this.#still.slots.length)) return false;

    if (!isSaved) image.save(outer, atlas, this.layer, this.#area, this.#still.version);
    if (scroll) {
      this.camera.copy(camera);
      image.restoreShifted(outer, atlas, this.layer, scroll.texels);
      this.#addPass(outer, atlas, this.#selectAmong(outer, this.#exposed, exposed), false);
      this.#still.add(this.#exposed);
      image.save(outer, atlas, this.layer, this.#area, this.#still.version);
    } else {
      image.restore(outer, atlas, this.layer, this.#area);
    }
    this.#drawMovers(outer, atlas, image, movers);
    return true;
  }

  /** The last movers, and all that has changed since, as far as they are casters now. */
  #listMovers(outer: ViewPlan): UintList {
    const { slotVersions } = outer.store;
    const { slots, unchosen } = this.#moving;
    const movers = new UintList();
    const addIfResting = (slot: number): void => {
      if (slotVersions[slot] <= this.#checkedVersion && this.#isCaster(slot, outer)) movers.push(slot);
    };
    for (let i = 0; i < slots.length; i++) addIfResting(slots.items[i]);
    for (let i = 0; i < unchosen.length; i++) addIfResting(unchosen.items[i]);
    const { items, length } = this.#changes(outer);
    for (let i = 0; i < length; i++) if (this.#isCaster(items[i], outer)) movers.push(items[i]);
    return movers;
  }

  #drawMovers(outer: ViewPlan, atlas: ImageHandle, image: StillImage, movers: UintList): void {
    if (movers.length > 0) this.#addPass(outer, atlas, this.#selectAmong(outer, this.#moving, movers), false);
    else this.#moving.reset(outer);
    image.markDirty(this.#moving.slots, outer.store, this.camera);
  }

  #selectAmong(outer: ViewPlan, casters: CasterSet, slots: UintList): SelectedCasters {
    return casters.select(outer, this.size, (camera, selection) => {
      camera.copy(this.camera);
      selection.opaque.assign(slots);
      selection.route(outer.store, outer.view.layers, casters, Flag.CastsShadows);
    });
  }

  #addPass(
    outer: ViewPlan,
    atlas: ImageHandle,
    { state, list, casters }: SelectedCasters,
    clearDepth: boolean,
  ): void {
    const { viewCache, services } = outer.frame.host;
    if (list.groups.some(({ state }) => state.alphaToCoverage || (state.blending ?? 'none') !== 'none'))
      outer.needCode(DITHER_CODE);
    const values = {
      frame: services.frame,
      scene: outer.scene,
      camera: state._camera,
      size: this.#area,
      coverageSteps: COVERAGE_STEPS,
    };
    outer.addPass({
      name: 'shadows',
      depth: atlas,
      layer: this.layer,
      viewport: this.size < atlas.width ? this.#area : undefined,
      clearDepth,
      bindings: { ...outer.gpuScene.bindings, ScGlobals: viewCache.use(state, GlobalsBlock).fill(values) },
      textures: list.groups,
      draw: (pass) => {
        list.draw(pass, this.meshPass);
        if (list.wasIncomplete) (casters === this.#moving ? casters : this.#still).isIncomplete = true;
      },
    });
  }
}

function moveWhere(from: UintList, to: UintList, isMoved: (slot: number) => boolean): void {
  const { items, length } = from;
  from.length = 0;
  for (let i = 0; i < length; i++) (isMoved(items[i]) ? to : from).push(items[i]);
}
