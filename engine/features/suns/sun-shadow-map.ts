import type { UintList } from '../../core/growable.js';
import type { ImageHandle } from '../../graph/frame-graph.js';
import { DEPTH_VARIANT } from '../../render/draw/mesh-shaders.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { CameraState } from '../../render/visibility/camera-state.js';
import type { Selection } from '../../render/visibility/selection.js';
import type { SceneStore } from '../../scene/scene-store.js';
import { ShadowMap, shadowPass } from '../shadows/shadow-map.js';
import { ReceiverVolume, type Receivers } from './receiver-volume.js';

export const SUN_SHADOW_PASS = /* @__PURE__ */ shadowPass(DEPTH_VARIANT);

/** The room that a map leaves for movers to rise above its nearest caster, as a share of its half width. */
const HEADROOM = 0.1;

/**
 * While a scene is static, a cascade's map holds every caster, so it stays valid however the viewer turns.
 * While many casters move and it is redrawn in every frame anyway, they are culled against the receiver
 * volume.
 */
export class SunShadowMap extends ShadowMap {
  protected readonly meshPass = SUN_SHADOW_PASS;
  readonly #volume = new ReceiverVolume();
  /** Whether the map is to be trimmed when it is next drawn whole. */
  #mayTrim = false;

  /** `aim` has no near plane. */
  plan(outer: ViewPlan, atlas: ImageHandle, aim: CameraState, receivers: Receivers): void {
    const viewer = outer.camera;
    const hasImage = this.hasImageFor(outer);
    const isBounded = receivers.reach < Infinity && !viewer.orthographic;
    const mayTrim = isBounded && hasImage && this.hasSceneChanged(outer) && !this.maySplit(outer, aim);
    const lacksCasters = this.isNarrowed && !(isBounded && this.#volume.holds(viewer, receivers));
    const shouldTrim = mayTrim && this.isDynamic && !this.isNarrowed;
    const isStale = !hasImage || lacksCasters || shouldTrim || !this.isAimedAs(aim);
    if (isStale) {
      this.#mayTrim = mayTrim;
      if (mayTrim) this.#volume.set(viewer, receivers);
    }
    this.planIfChanged(outer, atlas, aim, isStale);
  }

  protected override narrow(volume: CameraState): boolean {
    if (this.#mayTrim) this.#volume.trim(volume, this.size);
    return this.#mayTrim;
  }

  protected fit(camera: CameraState, selection: Selection, store: SceneStore): void {
    const near = Math.min(camera.far - camera.halfWidth, nearestDepth(camera, selection.opaque, store));
    camera.near = near - HEADROOM * camera.halfWidth;
  }

  protected admits(casters: UintList, camera: CameraState, store: SceneStore): boolean {
    return nearestDepth(camera, casters, store) > camera.near;
  }
}

/** The depth of the caster that is nearest to the sun, however far off screen that is. */
function nearestDepth(sun: CameraState, { items, length }: UintList, { octree }: SceneStore): number {
  const { spheres } = octree;
  const x = sun.axes[6];
  const y = sun.axes[7];
  const z = sun.axes[8];
  let highest = -Infinity;
  for (let i = 0; i < length; i++) {
    const at = 4 * items[i];
    const height = x * spheres[at] + y * spheres[at + 1] + z * spheres[at + 2] + spheres[at + 3];
    if (height > highest) highest = height;
  }
  const ofMap = x * sun.position[0] + y * sun.position[1] + z * sun.position[2];
  return ofMap - highest;
}
