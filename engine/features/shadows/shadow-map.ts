import pcf from '../../../shaders/shadows/pcf.glsl';
import { UintList } from '../../core/growable.js';
import { nextVersion } from '../../core/version.js';
import type { FrameGraph, ImageHandle } from '../../graph/frame-graph.js';
import type { Rectangle } from '../../math/rectangle.js';
import { WRITE_DEPTH } from '../../render/draw/draw-group.js';
import { DrawList } from '../../render/draw/draw-list.js';
import { optionalCode } from '../../render/draw/mesh-programs.js';
import type { MeshPass } from '../../render/draw/mesh-shaders.js';
import type { WarmUp } from '../../render/view/feature.js';
import type { RenderState } from '../../render/view/render-state.js';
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
import { CasterSet, casts, depthVersionOf } from './caster-set.js';
import { Scroll } from './scroll.js';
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

/** Keeping still casters apart takes a copy of the map, which so many triangles must pay for. */
const LEAST_STILL_TRIANGLES = 4096;
/** It is not tried if more than this share of the scene's meshes have changed, or of the map's casters are movers. */
const MOST_CHANGED_SHARE = 0.25;
const MOST_MOVING_SHARE = 0.5;
/** Scrolling takes two copies. */
const LEAST_SCROLLED_TRIANGLES = 50_000;
/** A map reaches this share of its half width deeper than it must, so that it can scroll as the viewer moves away from the light. */
const SPARE_DEPTH = 0.25;
/** A caster counts as a mover for up to twice this many plans after its last change. */
const PLANS_TO_SETTLE = 120;
/** A map that is aimed anew more often than this would not use its copy, unless it can scroll. */
const PLANS_TO_BE_STEADY = 6;

/**
 * One shadow map. It is a nested view from the light, and is cached until its camera or its casters change. Where few of many casters
 * move, the others are kept in a {@link StillImage}, and only the movers are drawn again.
 */
export abstract class ShadowMap {
  readonly layer: number;
  /** The camera that it was last drawn with. */
  readonly camera = new CameraState();
  /** In texels. */
  protected readonly size: number;
  /** Whether its casters had changed when it was last planned. */
  protected isDynamic = false;
  protected abstract readonly meshPass: MeshPass;
  readonly #area: Rectangle;
  /** The camera that was last asked for, and what it was narrowed to for culling. */
  readonly #aim = new CameraState();
  readonly #volume = new CameraState();
  /** Without a still image, all casters are in `#still`. */
  #still = new CasterSet();
  /** The still casters before a scroll, and then those that it has to draw. */
  #spare = new CasterSet();
  readonly #moving = new CasterSet();
  #isSplit = false;
  #hasDrawnMovers = false;
  #isNarrowed = false;
  #drawn: { graph: FrameGraph; layers: number; isWhole: boolean } | null = null;
  /** The version of the scene that the casters were last checked for. */
  #checkedVersion = 0;
  /** How often it has been planned, when it was last aimed anew and the time before that, and until when it is not split. */
  #plans = 0;
  #aimedAt = -Infinity;
  #aimedBefore = -Infinity;
  #wholeUntil = 0;
  /** What changed after the first of these versions counts as a mover. The second takes its place in time. */
  #settledVersions = [0, 0];

  /** `x` and `y` place a map that is smaller than its layer. */
  constructor(layer: number, size: number, x = 0, y = 0) {
    this.#area = { x, y, width: size, height: size };
    this.layer = layer;
    this.size = size;
  }

  forgetImage(): void {
    this.#drawn = this.#still.list = this.#moving.list = this.#spare.list = null;
  }

  /** Narrows the frustum that casters are culled to, if it can, and returns whether it did. */
  protected narrow?(volume: CameraState): boolean;

  /** Fits `camera` and the casters in `selection.opaque` to each other. */
  protected abstract fit(camera: CameraState, selection: Selection, store: SceneStore): void;

  /** Whether these movers can be drawn with `camera` as it is. */
  protected abstract admits(movers: UintList, store: SceneStore): boolean;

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
    const { store } = outer;
    const scrolls =
      this.#still.triangles >= LEAST_SCROLLED_TRIANGLES && !!Scroll.between(this.camera, aim, this.size);
    const steadyFor = this.isAimedAs(aim)
      ? Math.max(this.#plans - this.#aimedAt, this.#aimedAt - this.#aimedBefore)
      : this.#plans - this.#aimedAt;
    if (
      !this.hasImageFor(outer) ||
      this.#plans < this.#wholeUntil ||
      (steadyFor < PLANS_TO_BE_STEADY && !scrolls)
    )
      return false;
    const mostChanged = Math.max(MOST_CHANGED_SHARE * store.meshes.count, 1);
    return (
      this.#still.triangles >= LEAST_STILL_TRIANGLES &&
      store.changedSince(this.#checkedVersion).length <= mostChanged
    );
  }

  /** Adds the passes that bring its layer of `atlas` up to date, if it `isStale` or any of its casters has changed. */
  protected planIfChanged(outer: ViewPlan, atlas: ImageHandle, aim: CameraState, isStale: boolean): void {
    const hadImage = this.hasImageFor(outer);
    if (++this.#plans % PLANS_TO_SETTLE === 0) this.#settle(outer);
    const change = isStale ? 'still' : this.#findChange(outer);
    this.isDynamic = !isStale && change !== null;
    if (change === 'still' || (change === 'moving' && !this.#planMovers(outer, atlas))) {
      const splits =
        (this.isDynamic || this.#isSplit || this.hasSceneChanged(outer)) && this.maySplit(outer, aim);
      if (hadImage && !this.isAimedAs(aim)) [this.#aimedBefore, this.#aimedAt] = [this.#aimedAt, this.#plans];
      this.#planAll(outer, atlas, aim, splits);
      if (!hadImage) this.#settledVersions.fill(this.#still.version);
    }
    this.#checkedVersion = outer.store.version;
  }

  /** If most movers have come to rest, they join the still casters at the next change. */
  #settle({ store }: ViewPlan): void {
    const [, settled] = this.#settledVersions;
    const { slots } = this.#moving;
    this.#settledVersions = [settled, nextVersion()];
    const resting = slots.used.filter((slot) => store.slotVersions[slot] <= settled);
    const isWorthIt =
      this.#moving.triangles > LEAST_STILL_TRIANGLES && resting.length > MOST_MOVING_SHARE * slots.length;
    if (isWorthIt) this.#isSplit = false;
  }

  #findChange(outer: ViewPlan): 'still' | 'moving' | null {
    const changed = outer.store.changedSince(this.#checkedVersion);
    let hasArrivals = false;
    for (let i = 0; i < changed.length && !hasArrivals; i++)
      hasArrivals = this.#isCaster(changed.items[i], outer);
    const haveMoversChanged =
      hasArrivals || this.#moving.hasAnyOf(changed) || this.#moving.hasOtherLooks(outer);
    if (
      (haveMoversChanged && !this.#isSplit) ||
      this.#still.hasAnyOf(changed) ||
      this.#still.hasOtherLooks(outer)
    )
      return 'still';
    return haveMoversChanged ? 'moving' : null;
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
    const wasNarrowed = this.#isNarrowed;
    this.#volume.copy(aim);
    if (aim.orthographic) this.#volume.far += SPARE_DEPTH * aim.halfWidth;
    this.#isNarrowed = this.narrow?.(this.#volume) ?? false;
    let scroll = wasNarrowed || this.#isNarrowed ? null : this.#findScroll(outer, aim);
    if (scroll) [this.#still, this.#spare] = [this.#spare, this.#still];

    let movers: number[] = [];
    this.#aim.copy(aim);
    this.#still.reset(outer);
    this.#moving.reset(outer);
    const state = this.#still.select(outer, this.size, (camera, selection) => {
      camera.copy(this.#volume);
      selection.selectMeshes(store, this.#volume, view.layers, this.#still, Flag.CastsShadows);
      this.fit(camera, selection, store);
      this.camera.copy(camera);
      if (scroll) Object.assign(this.camera, { near: scroll.near, far: scroll.far });
      if (scroll && !this.admits(selection.opaque, store)) scroll = null;
      if (scroll) camera.copy(this.camera);
      if (splits) movers = this.#takeMovers(selection, outer, scroll && this.#spare);
    });
    this.camera.copy(state._camera);
    if (!this.#drawn || !outer.frame.isLive) expectDither(outer);
    if (scroll) this.#planScroll(outer, atlas, scroll);
    else this.#addPass(outer, atlas, state, this.#still.list!, true);
    this.#drawn = { graph: outer.graph, layers: view.layers, isWhole: outer.lodError === 0 };

    this.#isSplit = this.#hasDrawnMovers = movers.length > 0;
    if (!this.#isSplit) return;
    const image = this.#imageIn(outer);
    image.save(outer, atlas, this.layer, this.#area);
    image.version = this.#still.version;
    this.#drawMovers(outer, atlas, image, movers);
  }

  /** `null` unless the map has only moved, and its still casters are as they were. */
  #findScroll(outer: ViewPlan, aim: CameraState): Scroll | null {
    const still = this.#still;
    if (!this.hasImageFor(outer) || this.isAimedAs(aim) || still.triangles < LEAST_SCROLLED_TRIANGLES)
      return null;
    if (still.hasAnyOf(outer.store.changedSince(this.#checkedVersion)) || still.hasOtherLooks(outer))
      return null;
    const canLoseMovers = !this.#hasDrawnMovers || this.#imageIn(outer).version === still.version;
    return canLoseMovers ? Scroll.between(this.camera, aim, this.size) : null;
  }

  #planScroll(outer: ViewPlan, atlas: ImageHandle, scroll: Scroll): void {
    const { spheres } = outer.store.octree;
    const spare = this.#spare;
    const missing = this.#still.slots.used.filter(
      (slot) => !spare.has(slot) || scroll.exposes(spheres, 4 * slot),
    );
    if (this.#hasDrawnMovers) this.#imageIn(outer).restore(outer, atlas, this.layer, this.#area);
    scroll.addPasses(outer, atlas, this.layer);
    this.#addPass(outer, atlas, this.#selectAmong(outer, spare, missing), spare.list!, false);
    spare.list = null;
  }

  #imageIn({ frame }: ViewPlan): StillImage {
    return frame.host.viewCache.use(this, StillImage);
  }

  /** Takes the casters that have changed lately out of the selection, unless they are too many, or the map `kept` them. */
  #takeMovers(selection: Selection, outer: ViewPlan, kept: CasterSet | null): number[] {
    const { slotVersions, batchKeys, meshes } = outer.store;
    const [settled] = this.#settledVersions;
    const changingKeys = new Uint8Array(batchKeys.count);
    selection.tally(outer.store);
    for (const key of selection.opaqueKeys.keys.used) {
      const geometry = meshes.geometries.items[batchKeys.fields[KeyField.Size * key + KeyField.Geometry]]!;
      const material = batchKeys.fields[KeyField.Size * key + KeyField.Material];
      changingKeys[key] = Math.max(geometry._version, depthVersionOf(material, outer)) > settled ? 1 : 0;
    }
    const moves = (slot: number): boolean =>
      (slotVersions[slot] > settled || changingKeys[batchKeys.bySlot[slot]] === 1) && !kept?.has(slot);

    const { opaque } = selection;
    const still = opaque.used.filter((slot) => !moves(slot));
    if (opaque.length - still.length > MOST_MOVING_SHARE * opaque.length) {
      this.#wholeUntil = this.#plans + PLANS_TO_SETTLE;
      return [];
    }
    const { choices } = this.#still;
    const movers = new Set([...opaque.used.filter(moves), ...[...choices.keys()].filter(moves)]);
    for (const slot of movers) choices.delete(slot);
    opaque.items.set(still);
    opaque.length = still.length;
    selection.forgetTally();
    return [...movers];
  }

  /** Returns false if the whole map must be drawn after all. */
  #planMovers(outer: ViewPlan, atlas: ImageHandle): boolean {
    const { store } = outer;
    const image = this.#imageIn(outer);
    const moving = this.#moving;
    const movers = new UintList();
    for (const slot of new Set([
      ...moving.slots.used,
      ...moving.choices.keys(),
      ...store.changedSince(this.#checkedVersion).used,
    ])) {
      if (this.#isCaster(slot, outer)) movers.push(slot);
    }
    if (image.version !== this.#still.version || !this.admits(movers, store)) return false;
    image.restore(outer, atlas, this.layer, this.#area);
    this.#drawMovers(outer, atlas, image, movers.used);
    this.#drawn!.graph = outer.graph;
    return true;
  }

  #drawMovers(outer: ViewPlan, atlas: ImageHandle, image: StillImage, movers: Iterable<number>): void {
    const moving = this.#moving;
    const state = this.#selectAmong(outer, moving, movers);
    image.markDirty(moving.slots, outer.store, this.camera);
    if (moving.slots.length > 0) this.#addPass(outer, atlas, state, moving.list!, false);
  }

  #selectAmong(outer: ViewPlan, casters: CasterSet, slots: Iterable<number>): RenderState {
    casters.reset(outer);
    return casters.select(outer, this.size, (camera, selection) => {
      camera.copy(this.camera);
      selection.opaque.length = 0;
      for (const slot of slots) selection.opaque.push(slot);
      selection.route(outer.store, outer.view.layers, casters, Flag.CastsShadows);
    });
  }

  #addPass(
    outer: ViewPlan,
    atlas: ImageHandle,
    state: RenderState,
    list: DrawList,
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
      draw: (pass) => list.draw(pass, this.meshPass),
    });
  }
}
