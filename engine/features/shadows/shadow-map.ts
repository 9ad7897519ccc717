import type { GpuTarget } from '../../gpu/target.js';
import { drawBatches } from '../../render/batching/draw-batches.js';
import { CameraState } from '../../render/visibility/camera-state.js';
import type { RenderState } from '../../render/view/render-state.js';
import type { SceneTables } from '../../render/gpu-scene/scene-tables.js';
import type { ViewDriver } from '../../render/view-driver.js';
import type { ViewFrame } from '../../render/view/view-plan.js';
import { View } from '../../render/view/view.js';
import type { Material } from '../../resources/material.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { Audience, type Receivers } from '../suns/receiver-volume.js';
import { dropBulbs, fitNearPlane, glows } from '../../passes/shadows/caster-culling.js';

/** Tells mesh/depth-stage.glsl to stipple what is partly covered. */
const COVERAGE_STEPS = 16;

/**
 * One image of depth from a light, drawn as a nested view, and only when what it shows has changed.
 *
 * While a scene is still, a sun's map holds every caster, and then lasts however the viewer turns. While it must
 * be redrawn every frame anyway, it is trimmed to the casters whose shadows the viewer can see.
 */
export class ShadowMap implements ViewDriver {
  readonly name = 'shadows';
  readonly layer: number;
  /** What it was last drawn with. */
  readonly camera = new CameraState();
  readonly #target: GpuTarget;
  /** What was last asked for, and by whom. */
  readonly #aim = new CameraState();
  readonly #audience = new Audience();
  #view: View | null = null;
  #state: RenderState | null = null;
  #outer: RenderState | null = null;
  #trimmed = false;
  /** Whether its casters had changed at the last update. */
  #restless = false;
  readonly #seen = { version: -1, removals: -1, casters: 0, resources: NaN, glows: 0, levels: 0 };
  /** Where levels of detail were last chosen from. */
  readonly #chooser = new CameraState();
  /** The materials of the meshes that are, or would be if they glowed, the lamp's bulb. */
  readonly #bulbs: Material[] = [];

  constructor(target: GpuTarget, layer: number) {
    this.#target = target;
    this.layer = layer;
  }

  /** A sun's `aim` has no near plane, and comes with the map's `receivers`. */
  update(frame: ViewFrame, aim: CameraState, receivers?: Receivers): void {
    const { renderer, state: outer } = frame;
    const { sceneManager } = renderer.services;
    const store = outer._scene._store;
    const seen = this.#seen;
    const wasEdited = store.version !== seen.version || store.removals !== seen.removals;
    const reaimed = this.#adopt(outer, aim, wasEdited, receivers);
    // A viewer that moves may choose other levels of detail.
    const sceneChanged =
      wasEdited || (outer.view._levels.changes > 0 && !outer._camera.equals(this.#chooser));
    this.#chooser.copy(outer._camera);
    this.#outer = outer;

    sceneManager._saveForEngine();
    try {
      const state = reaimed || sceneChanged ? sceneManager.update(this.#view!) : this.#state!;
      const { drawList } = renderer.frames.use(state);
      const castersChanged =
        !reaimed &&
        ((sceneChanged && this.#castersDiffer(state, store)) || drawList.casterVersion() !== seen.resources);
      this.#restless = castersChanged;
      if (reaimed || castersChanged) {
        if (!reaimed && !sceneChanged) sceneManager.update(this.#view!);
        sceneManager.render();
      }
      seen.version = store.version;
      seen.removals = store.removals;
    } finally {
      sceneManager._restoreForEngine();
    }
  }

  select(state: RenderState): void {
    const { _camera: camera, _selection: selection } = state;
    const store = state._scene._store;
    this.#state = state;
    camera.copy(this.#aim);
    if (this.#trimmed) this.#audience.trim(camera, this.#target.width);
    selection.selectCasters(
      store,
      camera,
      state.view._layers,
      this.#outer!.view._levels.from(this.#outer!._camera, store),
    );
    if (camera.orthographic) fitNearPlane(camera, selection.opaque, store);
    else dropBulbs(camera, selection, store, this.#bulbs);
    this.#seen.glows = this.#glows();
    // The far plane has done its culling. Without one, a lamp's depth is simply near / z.
    if (!camera.orthographic) camera.far = Infinity;
  }

  draw(frame: ViewFrame, tables: SceneTables): void {
    const { renderer, state, drawList, uniforms } = frame;
    // If this is cut short, the next update draws again.
    this.#seen.resources = NaN;
    drawList.casters = true;
    drawList.build(state, tables);
    const resources = drawList.casterVersion();
    uniforms.setFrame(renderer.services.frame, this.#target, COVERAGE_STEPS);
    uniforms.setCamera(state._camera);
    renderer.device.beginPass(this.#target);
    renderer.device.clearDepth();
    drawBatches(
      frame,
      drawList,
      0,
      drawList.batches.count,
      state._camera.orthographic ? 'sunShadow' : 'lampShadow',
    );
    this.camera.copy(state._camera);
    this.#seen.casters = state._selection.opaque.length;
    this.#seen.resources = resources;
    this.#seen.levels = this.#outer!.view._levels.changes;
  }

  destroy(): void {
    this.#target.destroy();
  }

  /** Takes what is asked for, and returns whether the image that it has cannot serve. */
  #adopt(outer: RenderState, aim: CameraState, sceneChanged: boolean, receivers?: Receivers): boolean {
    const { _scene: scene, _camera: viewer, view: outerView } = outer;
    const isNew = this.#view?.scene !== scene || this.#view._layers !== outerView._layers;
    const isBounded = !!receivers && receivers.reach < Infinity && !viewer.orthographic;
    const mayTrim = isBounded && sceneChanged && !isNew;
    const lacksCasters = this.#trimmed && !(isBounded && this.#audience.holds(viewer, receivers));
    const shouldTrim = mayTrim && this.#restless && !this.#trimmed;
    const isStale = isNew || lacksCasters || shouldTrim || this.#glows() !== this.#seen.glows;
    if (!isStale && aim.equals(this.#aim)) return false;

    this.#view ??= Object.assign(new View({ scene, camera: outerView.camera }), { _driver: this });
    this.#view.scene = scene;
    this.#view._layers = outerView._layers;
    this.#aim.copy(aim);
    if (mayTrim) this.#audience.set(viewer, receivers);
    this.#trimmed = mayTrim;
    return true;
  }

  /** One bit for each of the bulbs. */
  #glows(): number {
    let bits = 0;
    for (const material of this.#bulbs) bits = 2 * bits + (glows(material) ? 1 : 0);
    return bits;
  }

  /** A caster that has come or moved is newer than the image. If none is, any that went shows in the count. */
  #castersDiffer({ _selection: { opaque } }: RenderState, { slotVersions }: SceneStore): boolean {
    if (opaque.length !== this.#seen.casters || this.#outer!.view._levels.changes !== this.#seen.levels)
      return true;
    for (let i = 0; i < opaque.length; i++) {
      if (slotVersions[opaque.items[i]] > this.#seen.version) return true;
    }
    return false;
  }
}
