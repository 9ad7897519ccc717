import { drain } from '../../gpu/read-back.js';
import { GpuCache } from '../../gpu/cache.js';
import { optionalCode } from '../../render/draw/mesh-programs.js';
import { reserveTextureUnit } from '../../render/draw/mesh-shaders.js';
import { BuiltInEffect, effectOf, onFirstUse, seerOf } from '../../render/view/built-in-effect.js';
import { registerFeature, type Feature, type RenderServices } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { View } from '../../render/view/view.js';
import { yieldIfBusy } from '../../core/tasks.js';
import { addChunks } from '../../shader/chunks.js';
import layout from '../../../shaders/indirect/layout.glsl';
import probes from '../../../shaders/indirect/probes.glsl';
import { ProbeBlock } from './probe-grid.js';
import { ProbeVolume } from './probe-volume.js';

const install = onFirstUse(() => {
  addChunks({
    'indirect/layout.glsl': layout,
    'indirect/probes.glsl': probes,
    'hooks/surroundings': '#ifndef SC_NO_PROBES\n#include "../indirect/probes.glsl"\n#endif',
  });
  reserveTextureUnit();
  optionalCode(PROBE_CODE);
  registerFeature(IndirectLighting);
});

/** In frames. With a `render` call for each view, every call is a frame. */
const MOST_SHARED_AGE = 8;
const PROBE_CODE = 'SC_NO_PROBES';

/** @category Effects */
export interface IndirectLightOptions {
  /** Default `true`. */
  enabled?: boolean;
}

/**
 * What {@link indirectLight} returns.
 * @category Effects
 */
export class IndirectLight extends BuiltInEffect {
  readonly stage = 'lighting';
}

/**
 * Light that bounces, light from glowing surfaces, and ambient and environment light only where the sky can be seen. There is
 * nothing to place or bake: `prepare` settles it, and it follows the scene and the camera from then on.
 *
 * @example
 * const view = new View({ scene, camera, effects: [indirectLight(), ssao()] });
 * await engine.prepare(view);
 * @category Effects
 */
export function indirectLight(options: IndirectLightOptions = {}): IndirectLight {
  install();
  return new IndirectLight('indirectLight', options);
}

/** Gives each view a volume of probes, and has that brought up to date before the scene is drawn. */
class IndirectLighting implements Feature {
  readonly #services: RenderServices;
  /** By the view that a volume follows. */
  readonly #volumes: GpuCache<View, ProbeVolume>;
  /** The view whose volume each view was last drawn with. */
  readonly #leaders = new WeakMap<View, View>();
  /** The views that have lately brought their volumes up to date. */
  #updated: { view: WeakRef<View>; frame: number }[] = [];

  constructor(services: RenderServices) {
    this.#services = services;
    this.#volumes = new GpuCache(services.collector, () => new ProbeVolume(services));
  }

  plan(view: ViewPlan): void {
    const { bindings } = view;
    bindings.ScProbeBlock = bindings.scProbes = null;
    const seer = seerOf(view);
    if (!effectOf(seer, IndirectLight)) return;
    view.needCode(PROBE_CODE);
    const volume = this.#volumeFor(seer);
    if (seer === view && this.#leaders.get(view.view) === view.view) volume.plan(view);
    bindings.ScProbeBlock = view.retained(ProbeBlock).fill(volume.grid, view.camera.position);
    bindings.scProbes = volume.tables.probes;
  }

  async settle(view: View, isCurrent: () => boolean): Promise<void> {
    if (this.#leaders.get(view) !== view || !view.effects.some((effect) => effect instanceof IndirectLight))
      return;
    for (const step of this.#volumes.pin(view).settle(view.scene)) {
      await (step === 'drawn' ? drain(this.#services.device) : yieldIfBusy());
      if (!isCurrent()) return;
    }
  }

  /** Views of one scene share a volume while their cameras are close. Once they have parted, each keeps its own. */
  #volumeFor({ view, camera, store, frame }: ViewPlan): ProbeVolume {
    const { index } = this.#services.frame;
    this.#updated = this.#updated.filter(
      (update) => update.frame >= index - MOST_SHARED_AGE && update.view.deref() !== view,
    );
    const serves = (other: View | undefined): boolean =>
      other?.scene._store === store &&
      other.layers === view.layers &&
      this.#volumes.peek(other)?.grid.isNear(camera.position) === true;
    const hasOwn = this.#leaders.get(view) === view;
    const leader = (!hasOwn && this.#updated.map((update) => update.view.deref()).find(serves)) || view;
    this.#leaders.set(view, leader);
    if (leader === view) this.#updated.push({ view: new WeakRef(view), frame: index });
    return frame.isLive ? this.#volumes.use(leader) : this.#volumes.pin(leader);
  }
}
