import type { Device } from '../../gpu/device.js';
import { GpuCache } from '../../gpu/cache.js';
import type { Pass } from '../../render/pass.js';
import type { RenderState } from '../../render/view/render-state.js';
import type { Renderer } from '../../render/view/renderer.js';
import type { Cascade, LampMaps, ViewShadows } from '../../render/view-shadows.js';
import type { Lamp } from '../../features/lamps/lamp.js';
import { Light } from '../../features/lighting/light.js';
import type { Scene } from '../../scene/scene.js';
import { LampShadows } from '../../features/lamps/lamp-shadows.js';
import { SunShadows } from '../../features/suns/sun-shadows.js';

/** A game's own loop may take this many calls of `render` over one picture. */
const STALE_FRAMES = 12;

/** Brings the view's shadow maps up to date. */
export const shadowsPass: Pass = {
  name: 'shadows',
  reads: [],
  writes: ['shadows'],
  applies: (frame) => !frame.rehearsal && hasShadows(frame.state._scene),
  run(frame): void {
    const shadows = frame.renderer.part(ShadowPool).plan(frame.state, frame.height);
    shadows.suns.draw(frame);
    shadows.lamps.draw(frame);
    frame.nested.restore();
    frame.shadows = shadows;
    frame.textures.scSunShadows = shadows.suns.atlas.texture ?? frame.textures.scSunShadows;
    frame.textures.scLampShadows = shadows.lamps.atlas.texture ?? frame.textures.scLampShadows;
  },
  prepare(renderer, view): void {
    if (!hasShadows(view.scene)) return;
    const { sceneManager } = renderer.services;
    const height = view.viewport[3] * (view.framebuffer?.height ?? renderer.device.canvasHeight);
    sceneManager._saveForEngine();
    try {
      renderer.part(ShadowPool).plan(sceneManager.update(view), Math.round(height * view.resolutionScale));
    } finally {
      sceneManager._restoreForEngine();
    }
  },
};

function hasShadows(scene: Scene): boolean {
  for (const light of scene._store.group(Light).nodes) if (light.shadows) return true;
  return false;
}

class Shadows implements ViewShadows {
  readonly suns: SunShadows;
  readonly lamps: LampShadows;
  /** The picture and the frame in which it was last used. */
  picture = 0;
  frame = 0;

  constructor(device: Device) {
    this.suns = new SunShadows(device);
    this.lamps = new LampShadows(device);
  }

  cascadesOf(sun: Light): readonly Cascade[] | undefined {
    return this.suns.cascadesOf(sun);
  }

  mapsOf(lamp: Lamp): LampMaps | undefined {
    return this.lamps.slots.slotOf(lamp);
  }

  destroy(): void {
    this.suns.atlas.destroy();
    this.lamps.atlas.destroy();
  }
}

/** A view keeps its maps while it is drawn. A new one takes over those of a view that no longer is. */
class ShadowPool {
  readonly #renderer: Renderer;
  readonly #byKey: GpuCache<object, Shadows>;

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
    this.#byKey = new GpuCache(
      renderer.collector,
      () => this.#byKey.take(this.#isAbandoned) ?? new Shadows(renderer.device),
    );
  }

  /** Decides which maps the view needs, and makes room for them. */
  plan(state: RenderState, height: number): Shadows {
    const { paintLog, services } = this.#renderer;
    // The faces of a cube look from one point, so they need the same maps.
    const shadows = this.#byKey.use(state.view._driver?.shadowKey ?? state._framebuffer?._cube ?? state.view);
    shadows.picture = paintLog.picture;
    shadows.frame = services.frame.index;
    shadows.suns.plan(state, height, services.problems);
    shadows.lamps.plan(state, height, services.frame);
    return shadows;
  }

  readonly #isAbandoned = ({ picture, frame }: Shadows): boolean =>
    picture < this.#renderer.paintLog.picture - 1 ||
    frame < this.#renderer.services.frame.index - STALE_FRAMES;
}
