import pcf from '../../../shaders/shadows/pcf.glsl';
import { nextVersion } from '../../core/version.js';
import type { FrameGraph, ImageHandle } from '../../graph/frame-graph.js';
import type { Rectangle } from '../../math/rectangle.js';
import { WRITE_DEPTH, type DrawGroup } from '../../render/draw/draw-group.js';
import { DrawList } from '../../render/draw/draw-list.js';
import { optionalCode } from '../../render/draw/mesh-programs.js';
import type { MeshPass } from '../../render/draw/mesh-shaders.js';
import type { MaterialBinding } from '../../render/draw/scene-materials.js';
import type { WarmUp } from '../../render/view/feature.js';
import { buildOpaqueList } from '../../render/view/opaque-meshes.js';
import type { RenderState } from '../../render/view/render-state.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { GlobalsBlock } from '../../render/view/view-uniforms.js';
import { View } from '../../render/view/view.js';
import { CameraState } from '../../render/visibility/camera-state.js';
import type { Selection } from '../../render/visibility/selection.js';
import type { Material } from '../../resources/material.js';
import type { LevelChooser } from '../../scene/lod-columns.js';
import type { SceneStore } from '../../scene/scene-store.js';
import type { Scene } from '../../scene/scene.js';
import { Flag } from '../../scene/store.enums.js';
import { addChunks } from '../../shader/chunks.js';
import type { Variant } from '../../shader/shader.js';
import type { Light } from '../lighting/light.js';

addChunks({ 'shadows/pcf.glsl': pcf });

/** How far the PCF kernel and the normal offset reach beyond a receiver, in texels. */
export const FILTER_MARGIN = 8;
/** Tells mesh/depth-stage.glsl to dither partly transparent casters. */
const COVERAGE_STEPS = 16;

const DITHER_CODE = optionalCode('SC_NO_DITHERED_CASTERS');

/** No faces are culled, so that a single-sided sheet casts a shadow whichever way it faces. */
export function shadowPass(variant: Variant): MeshPass {
  return { variant, isDepthOnly: true, hasStaticVariant: true, state: () => WRITE_DEPTH };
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

/** One shadow map. It is a nested view from the light, and is cached until its camera or its casters change. */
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
  /** The camera that was last asked for, before it was fitted to the casters. */
  readonly #aim = new CameraState();
  readonly #views = new WeakMap<Scene, View>();
  #drawn: { graph: FrameGraph; list: DrawList; layers: number; casterCount: number; version: number } | null =
    null;
  /** The version of the scene, and the viewer, that the casters were last checked for. */
  #checkedVersion = 0;
  readonly #checkedViewer = new CameraState();

  /** `x` and `y` place a map that is smaller than its layer. */
  constructor(layer: number, size: number, x = 0, y = 0) {
    this.#area = { x, y, width: size, height: size };
    this.layer = layer;
    this.size = size;
  }

  forgetImage(): void {
    this.#drawn = null;
  }

  /** Narrows `camera` if it can, calls `cull`, and fits both to the casters that are then in `selection.opaque`. */
  protected abstract select(
    camera: CameraState,
    selection: Selection,
    store: SceneStore,
    cull: () => void,
  ): void;

  /** Whether it holds a map that was drawn for this view's layers. */
  protected hasImageFor({ view }: ViewPlan): boolean {
    return this.#drawn?.graph.wasDropped === false && this.#drawn.layers === view.layers;
  }

  protected isAimedAs(aim: CameraState): boolean {
    return aim.equals(this.#aim);
  }

  protected hasSceneChanged({ store }: ViewPlan): boolean {
    return store.version !== this.#checkedVersion;
  }

  /** Adds a pass that draws it into its layer of `atlas`, if it `isStale` or any of its casters has changed. */
  protected planIfChanged(outer: ViewPlan, atlas: ImageHandle, aim: CameraState, isStale: boolean): void {
    // A viewer that moves may choose other levels of detail.
    const mayHaveOtherLevels = !!outer.view._levels && !outer.camera.equals(this.#checkedViewer);
    const mustSelect = isStale || mayHaveOtherLevels || this.hasSceneChanged(outer);
    this.isDynamic = false;
    if (mustSelect || this.#haveResourcesChanged(outer)) {
      this.#aim.copy(aim);
      this.#nest(outer, (state) => {
        this.isDynamic =
          !isStale &&
          (this.#haveCastersChanged(state, outer.view._levels) || this.#haveResourcesChanged(outer));
        if (isStale || this.isDynamic) this.#addPass(outer, state, atlas);
      });
    }
    this.#checkedVersion = outer.store.version;
    this.#checkedViewer.copy(outer.camera);
  }

  #nest(outer: ViewPlan, plan: (state: RenderState) => void): void {
    const { scene, store } = outer;
    const { camera, layers } = outer.view;
    if (!this.#views.has(scene)) this.#views.set(scene, new View({ scene, camera }));
    const view = this.#views.get(scene)!;
    view._select = (lightCamera, selection): void => {
      lightCamera.copy(this.#aim);
      // It uses the viewer's levels of detail, so that a mesh is not shadowed by a different level of itself.
      const cull = (): void =>
        selection.selectMeshes(
          store,
          lightCamera,
          layers,
          outer.view._levelsFrom(outer.camera, store),
          Flag.CastsShadows,
        );
      this.select(lightCamera, selection, store, cull);
    };
    outer.nest(view, plan);
    view._select = null;
  }

  #addPass(outer: ViewPlan, state: RenderState, atlas: ImageHandle): void {
    const { frame, graph, store, scene, gpuScene } = outer;
    const { _camera: camera, _selection: selection } = state;
    const { viewCache, services } = frame.host;
    const { plainDepth } = gpuScene.materials.groups;
    frame.hold(state);
    const list = viewCache.use(state, DrawList);
    buildOpaqueList(list, selection, store, gpuScene, frame.inputs, {
      groupOf: (binding) => casterGroupOf(binding, plainDepth),
      // Lines and points have no width, and so cast no shadow.
      skipsLinesAndPoints: true,
      tolerance: { camera, share: outer.lodError > 0 ? 0.5 / this.size : 0 },
    });
    if (list.groups.some(({ state }) => state.alphaToCoverage || (state.blending ?? 'none') !== 'none'))
      outer.needCode(DITHER_CODE);
    if (!this.#drawn || !frame.isLive) expectDither(outer);
    const values = { frame: services.frame, scene, camera, size: this.#area, coverageSteps: COVERAGE_STEPS };
    outer.addPass({
      name: 'shadows',
      depth: atlas,
      layer: this.layer,
      viewport: this.size < atlas.width ? this.#area : undefined,
      clearDepth: true,
      bindings: { ...gpuScene.bindings, ScGlobals: viewCache.use(state, GlobalsBlock).fill(values) },
      textures: list.groups,
      draw: (pass) => list.draw(pass, this.meshPass),
    });
    this.camera.copy(camera);
    // Reading the resources' versions may bump them, so the map takes its own version afterwards.
    newestResourceOf(list, outer);
    this.#drawn = {
      graph,
      list,
      layers: outer.view.layers,
      casterCount: selection.opaque.length,
      version: nextVersion(),
    };
  }

  /** A caster that was added or moved is newer than the map. If none is, a removal shows as a lower count. */
  #haveCastersChanged({ _selection: { opaque }, _scene }: RenderState, levels: LevelChooser | null): boolean {
    const { casterCount, version } = this.#drawn!;
    const { slotVersions } = _scene._store;
    if (opaque.length !== casterCount || (levels?.version ?? 0) > version) return true;
    for (let i = 0; i < opaque.length; i++) {
      if (slotVersions[opaque.items[i]] > version) return true;
    }
    return false;
  }

  /** Checks the last draw list, so it is valid only while the set of casters is unchanged. */
  #haveResourcesChanged(outer: ViewPlan): boolean {
    return newestResourceOf(this.#drawn!.list, outer) > this.#drawn!.version;
  }
}

/** `null` if the material casts no shadow, as with additive blending. */
function casterGroupOf({ material, group }: MaterialBinding, plainDepth: DrawGroup): DrawGroup | null {
  if (!group || !casts(material)) return null;
  return group.shapesDepth ? group : plainDepth;
}

function casts({ _blend: blend, _castsWhenBlended: castsWhenBlended }: Material): boolean {
  return blend === 'opaque' || (blend !== 'additive' && castsWhenBlended);
}

/** The newest version among the materials, geometries and textures of a list of casters. */
function newestResourceOf(
  { materialIds, geometryIds, groups }: DrawList,
  { frame, store, gpuScene }: ViewPlan,
): number {
  let newest = 0;
  for (let i = 0; i < materialIds.length; i++) {
    const binding = gpuScene.materials.bindings[materialIds.items[i]];
    binding?.refresh(frame.inputs);
    newest = Math.max(newest, binding?.depthVersion ?? Infinity);
  }
  for (let i = 0; i < geometryIds.length; i++) {
    newest = Math.max(newest, store.meshes.geometries.items[geometryIds.items[i]]?._version ?? Infinity);
  }
  for (const { inputs } of groups) {
    for (const { texture } of inputs)
      newest = Math.max(newest, frame.host.services.textures.versionOf(texture));
  }
  return newest;
}
