import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { Device } from '../../gpu/device.js';
import type { ImageHandle } from '../../graph/frame-graph.js';
import { aimBasis } from '../../math/transform.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { CameraState } from '../../render/visibility/camera-state.js';
import { ShadowAtlas } from '../shadows/shadow-atlas.js';
import { FILTER_MARGIN } from '../shadows/shadow-map.js';
import { LampLayer, tileSizeOf } from './lamp-shadow-map.js';
import { CUBE_FACES, LampSlots, type LampSlot } from './lamp-slots.js';
import type { Lamp } from './lamp.js';

/** Enough for 48 lamps, or for 8 point lights at full size. lamps/lamp-shadows.glsl can address 64. */
const MOST_LAMP_MAPS = 48;
/** With at most this many maps, each has twice the side. */
const FEW_MAPS = 12;
/** A wider cone would have too little resolution in one map, so it gets six cube faces. */
const WIDEST_SINGLE_MAP = Math.PI / 3;
/** The near plane, as a share of the range. With reversed depth, so close a plane costs no precision. */
const NEAR_SHARE = 2e-4;

/** A new atlas needs every map drawn again, so one keeps its room for a lamp that comes and goes. */
const SECONDS_TO_SHRINK = 30;

/** The shadows of one view's point and spot lights. */
export class LampShadows {
  readonly slots = new LampSlots();
  readonly #atlas: ShadowAtlas<LampLayer>;
  readonly #aim = new CameraState();
  #updatedAt = 0;
  /** The atlas's layers, and the time at which they were last all needed. */
  #layerCount = 0;
  #filledAt = 0;

  constructor(device: Device) {
    this.#atlas = new ShadowAtlas(device, LampLayer);
  }

  /**
   * Allocates maps to the `seen` lamps, plans those that must be drawn, and returns their atlas. The atlas is
   * sized by `layersNeeded`, which counts all the scene's lamps, so that turning the camera reallocates
   * nothing.
   */
  plan(view: ViewPlan, seen: readonly Lamp[], layersNeeded: number, time: number): ImageHandle {
    const needed = Math.min(
      layersNeeded <= 2 ? layersNeeded : 6 * Math.ceil(layersNeeded / 6),
      MOST_LAMP_MAPS,
    );
    if (needed >= this.#layerCount || time - this.#filledAt > SECONDS_TO_SHRINK) {
      this.#layerCount = needed;
      this.#filledAt = time;
    }
    const count = this.#layerCount;
    const size = (view.height <= 300 ? 256 : 512) * (count <= FEW_MAPS ? 2 : 1);
    const atlas = view.graph.importImage(
      this.#atlas.reserve(Math.round(size * view.view.shadowQuality), count),
    );
    const { slots } = this;
    slots.begin(this.#atlas.maps.length);
    for (const lamp of seen) {
      if (!lamp.shadows) continue;
      const distance2 = vec3.squaredDistance(lamp.getWorldPosition(), view.camera.position);
      slots.see(lamp, layersOf(lamp) > 1, lamp._peak / (1 + distance2));
    }
    slots.share(Math.max(time - this.#updatedAt, 0));
    this.#updatedAt = time;
    for (const slot of slots.seen) {
      if (slot.layers.length > 0) this.#planMaps(view, atlas, slot);
    }
    return atlas;
  }

  forgetScene(): void {
    this.#atlas.forgetScene();
    this.slots.begin(0);
    this.#layerCount = 0;
  }

  destroy(): void {
    this.#atlas.destroy();
  }

  #planMaps(view: ViewPlan, atlas: ImageHandle, slot: LampSlot): void {
    const { lamp, isCube, isPacked, layers } = slot;
    const size = isPacked ? tileSizeOf(atlas.width) : atlas.width;
    const aim = this.#aim;
    const forward = new Float64Array(3);
    const up = new Float64Array(3);
    // Rounded up to a power of two, so that a flickering lamp does not invalidate its maps.
    const far = 2 ** Math.ceil(Math.log2(Math.max(lamp._rangeAt(view.camera.exposure), 1e-3)));
    slot.halfSpan = ((isCube ? 1 : Math.tan(lamp._cone!.angle)) * size) / (size - FILTER_MARGIN);
    slot.near = NEAR_SHARE * far;
    lamp.getWorldPosition(aim.position);
    aim.halfWidth = aim.halfHeight = slot.halfSpan;
    aim.near = slot.near;
    aim.far = far;
    for (let face = 0; face < (isCube ? CUBE_FACES : 1); face++) {
      if (isCube) forward.fill(0)[face >> 1] = face & 1 ? -1 : 1;
      else lamp._worldForward(forward);
      // This must match lamps/lamp-shadows.glsl, which chooses the up vector from a float32 direction.
      up.fill(0)[Math.abs(Math.fround(forward[1])) < 0.75 ? 1 : 2] = 1;
      aimBasis(aim.axes, forward, up);
      const { maps } = this.#atlas;
      (isPacked ? maps[layers[0]].tile(face) : maps[layers[face]].whole()).plan(view, atlas, aim);
    }
  }
}

/** How many maps a lamp's shadows take. */
export function layersOf({ shadows, _cone: cone }: Lamp): number {
  if (!shadows) return 0;
  return cone && cone.angle <= WIDEST_SINGLE_MAP ? 1 : CUBE_FACES;
}
