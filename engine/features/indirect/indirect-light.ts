import { drain } from '../../gpu/read-back.js';
import { GpuCache } from '../../gpu/cache.js';
import { optionalCode } from '../../render/draw/mesh-programs.js';
import { reserveTextureUnit } from '../../render/draw/mesh-shaders.js';
import { BuiltInEffect, effectOf, onFirstUse, seerOf } from '../../render/view/built-in-effect.js';
import {
  registerFeature,
  type Feature,
  type RenderServices,
  type WarmUp,
} from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { View } from '../../render/view/view.js';
import { yieldIfBusy } from '../../core/tasks.js';
import { addChunks } from '../../shader/chunks.js';
import layout from '../../../shaders/indirect/layout.glsl';
import probes from '../../../shaders/indirect/probes.glsl';
import thumbnail from '../../../shaders/indirect/thumbnail.glsl';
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

/** What a volume is kept under, so that it can pass from one view to another. */
interface Lease {
  /** The view that the volume follows, and the frame in which that last brought it up to date. */
  leader: WeakRef<View>;
  frame: number;
  /** Another volume of the scene, to show until this one has been traced. */
  standIn?: Lease;
}

/** Gives each view a volume of probes, and has that brought up to date before the scene is drawn. */
class IndirectLighting implements Feature {
  readonly #services: RenderServices;
  readonly #volumes: GpuCache<Lease, ProbeVolume>;
  readonly #leases = new WeakMap<View, Lease>();
  /** Those that have lately been brought up to date. */
  #recent: Lease[] = [];

  constructor(services: RenderServices) {
    this.#services = services;
    // The last volume stays, so that a level is ready after a menu.
    const reserve = { bytes: 1, sizeOf: (): number => 1 };
    this.#volumes = new GpuCache(services.collector, () => new ProbeVolume(services), {
      reserve,
      keepHeld(): void {},
    });
  }

  plan(view: ViewPlan): void {
    const { bindings } = view;
    bindings.ScProbeBlock = bindings.scProbes = null;
    const seer = seerOf(view);
    if (!effectOf(seer, IndirectLight)) return this.#release(seer.view);
    view.needCode(PROBE_CODE);
    const lease =
      seer === view ? this.#leaseFor(view) : (this.#leases.get(seer.view) ?? this.#leaseFor(seer));
    const own = view.frame.isLive ? this.#volumes.use(lease) : this.#volumes.pin(lease);
    if (lease.leader.deref() === view.view) own.plan(view);
    if (own.isTraced) lease.standIn = undefined;
    const shown = (lease.standIn && this.#volumes.peek(lease.standIn)) ?? own;
    bindings.ScProbeBlock = view.retained(ProbeBlock).fill(shown.grid, view.camera.position);
    bindings.scProbes = shown.tables.probes;
  }

  /** No plan has this pass, and an effect that is off makes no thumbnails in `prepare`. */
  warmUp(warmUp: WarmUp): void {
    warmUp.fullscreen(thumbnail);
  }

  async settle(view: View, isCurrent: () => boolean): Promise<void> {
    const lease = this.#leases.get(view);
    const isOn = view.effects.some((effect) => effect instanceof IndirectLight && effect.enabled);
    if (!isOn || lease?.leader.deref() !== view) return;
    for (const step of this.#volumes.pin(lease).settle(view.scene)) {
      await (step === 'drawn' ? drain(this.#services.device) : yieldIfBusy());
      if (!isCurrent() || !this.#volumes.peek(lease)) return;
    }
  }

  /** A view that only has the effect off keeps its volume. */
  #release(view: View): void {
    const lease = this.#leases.get(view);
    if (!lease || view.effects.some((effect) => effect instanceof IndirectLight)) return;
    this.#leases.delete(view);
    if (lease.leader.deref() === view) this.#volumes.drop(lease);
  }

  /**
   * Views of one scene share a volume while their cameras are close. Once they have parted, each keeps its own. A view takes
   * over a volume whose leader is no longer drawn.
   */
  #leaseFor({ view, camera, store }: ViewPlan): Lease {
    const { index } = this.#services.frame;
    this.#recent = this.#recent.filter(({ frame }) => frame >= index - MOST_SHARED_AGE);
    let lease = this.#leases.get(view);
    if (!lease || (lease.leader.deref() !== view && this.#recent.includes(lease))) {
      const alike = this.#recent.filter(
        ({ leader }) => leader.deref()?.scene._store === store && leader.deref()?.layers === view.layers,
      );
      const near = alike.find((other) => this.#volumes.peek(other)?.grid.isNear(camera.position));
      lease = near ?? { leader: new WeakRef(view), frame: index, standIn: alike[0] };
      this.#leases.set(view, lease);
      if (near) return near;
    }
    if (lease.leader.deref() !== view) lease.leader = new WeakRef(view);
    lease.frame = index;
    if (!this.#recent.includes(lease)) this.#recent.push(lease);
    return lease;
  }
}
