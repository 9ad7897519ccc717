import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { Device } from '../../gpu/device.js';
import { aimBasis } from '../../math/transform.js';
import { CameraState } from '../../render/visibility/camera-state.js';
import type { FrameInfo } from '../../render/frames/frame-clock.js';
import type { RenderState } from '../../render/view/render-state.js';
import type { ViewFrame } from '../../render/view/view-plan.js';
import { Lamp, SpotLight } from './lamp.js';
import { Light } from '../lighting/light.js';
import { FILTER_MARGIN } from '../suns/receiver-volume.js';
import { LampSlots, type LampSlot } from './lamp-slots.js';
import { ShadowAtlas } from '../shadows/shadow-atlas.js';

/** Enough for 8 point lights or 48 spots. */
const MOST_LAMP_MAPS = 48;
/** Up to this many maps are each twice the size. */
const FEW_MAPS = 12;
/** One map would spread a wider cone too thinly, so it gets a cube. */
const WIDEST_SINGLE_MAP = Math.PI / 3;
/** The near plane, as a share of the range. Reversed depth loses nothing by it. */
const NEAR_SHARE = 2e-4;

const aim = /* @__PURE__ */ new CameraState();
const forward = /* @__PURE__ */ new Float64Array(3);
const up = /* @__PURE__ */ new Float64Array(3);

/** The shadows of one view's point and spot lights. */
export class LampShadows {
  readonly atlas: ShadowAtlas;
  readonly slots = new LampSlots();
  #updatedAt = 0;

  constructor(device: Device) {
    this.atlas = new ShadowAtlas(device);
  }

  plan(state: RenderState, height: number, frame: FrameInfo): void {
    const { _scene: scene, _selection: selection, _camera: viewer } = state;
    this.#fitAtlas(state, height);
    this.slots.begin(this.atlas.maps.length);
    for (let i = 0; i < selection.lamps.length; i++) {
      const lamp = scene._store.nodes[selection.lamps.items[i]] as Lamp;
      if (!lamp.shadows) continue;
      const distance2 = vec3.squaredDistance(lamp.getWorldPosition(forward), viewer.position);
      this.slots.see(lamp, needsCube(lamp), lamp._peak / (1 + distance2));
    }
    if (this.slots.seen.length > 0) this.slots.share(Math.max(frame.time - this.#updatedAt, 0));
    this.#updatedAt = frame.time;
  }

  draw(frame: ViewFrame): void {
    for (const slot of this.slots.seen) {
      if (slot.hasLayers) this.#draw(frame, slot);
    }
  }

  /** By all the scene's lamps and not by those in view, so that looking around reallocates nothing. */
  #fitAtlas(state: RenderState, height: number): void {
    let needed = 0;
    for (const light of state._scene._store.group(Light).nodes) {
      if (light.shadows && light instanceof Lamp) needed += needsCube(light) ? 6 : 1;
    }
    if (needed === 0) return this.atlas.destroy();
    const count = Math.min(needed <= 2 ? needed : 6 * Math.ceil(needed / 6), MOST_LAMP_MAPS);
    const size = (height <= 300 ? 256 : 512) * (count <= FEW_MAPS ? 2 : 1);
    this.atlas.reserve(Math.round(size * state.view.shadowQuality), count);
  }

  #draw(frame: ViewFrame, slot: LampSlot): void {
    const { lamp, isCube } = slot;
    const size = this.atlas.texture!.width;
    // A power of two, so that a flickering lamp's maps last.
    const far = 2 ** Math.ceil(Math.log2(Math.max(lamp.range, 1e-3)));
    slot.halfSpan = ((isCube ? 1 : Math.tan((lamp as SpotLight).angle)) * size) / (size - FILTER_MARGIN);
    slot.near = NEAR_SHARE * far;
    lamp.getWorldPosition(aim.position);
    aim.halfWidth = aim.halfHeight = slot.halfSpan;
    aim.near = slot.near;
    aim.far = far;
    for (let face = 0; face < slot.layerCount; face++) {
      if (isCube) forward.fill(0)[face >> 1] = face & 1 ? -1 : 1;
      else lamp._worldForward(forward);
      // As light/shadows.glsl chooses it, from the float32 that it is given.
      up.fill(0)[Math.abs(Math.fround(forward[1])) < 0.75 ? 1 : 2] = 1;
      aimBasis(aim.axes, forward, up);
      this.atlas.maps[slot.firstLayer + face].update(frame, aim);
    }
  }
}

function needsCube(lamp: Lamp): boolean {
  return !(lamp instanceof SpotLight) || lamp.angle > WIDEST_SINGLE_MAP;
}
