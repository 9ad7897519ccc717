import { GpuCache, type Destroyable } from '../../gpu/cache.js';
import type { Device } from '../../gpu/device.js';
import type { FrameInfo } from '../../render/frames/frame-clock.js';
import type { RenderServices } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { Scene } from '../../scene/scene.js';

/** A game's own loop may draw one picture with many `render` calls, each of which counts as a frame. A new view is taken to come back within so many. */
const STALE_FRAMES = 12;

export interface ViewShadows extends Destroyable {
  /** Lets go of all that it knows of the last scene, so that the scene can be collected. */
  forgetScene(): void;
}

interface Held<T> {
  readonly shadows: T;
  scene: Scene | null;
  usedInFrame: number;
  /** How many frames it may go unused before another view takes it, if its view is known to come back. */
  patience: number;
  destroy(): void;
}

/** A view keeps its shadow maps while it is being drawn. A new view takes over those of a view that is no longer drawn. */
export class ShadowPool<T extends ViewShadows> {
  readonly #frame: FrameInfo;
  readonly #byKey: GpuCache<object, Held<T>>;
  readonly #lastUses = new WeakMap<object, number>();

  constructor({ device, collector, composition, frame }: RenderServices, Shadows: new (device: Device) => T) {
    const isAbandoned = ({ usedInFrame, patience }: Held<T>): boolean =>
      usedInFrame < Math.max(composition.previousStart, frame.index - STALE_FRAMES) &&
      frame.index - usedInFrame > patience;
    const create = (): Held<T> => {
      const shadows = new Shadows(device);
      return { shadows, scene: null, usedInFrame: 0, patience: 0, destroy: () => shadows.destroy() };
    };
    this.#frame = frame;
    this.#byKey = new GpuCache(collector, () => this.#byKey.take(isAbandoned) ?? create());
  }

  use({ sharingKey, scene }: ViewPlan): T {
    const held = this.#byKey.use(sharingKey);
    if (held.scene !== scene) held.shadows.forgetScene();
    held.scene = scene;
    const { index } = this.#frame;
    const gap = index - (this.#lastUses.get(sharingKey) ?? index);
    if (gap > 0 || !this.#lastUses.has(sharingKey)) held.patience = 2 * gap - 2;
    this.#lastUses.set(sharingKey, (held.usedInFrame = index));
    return held.shadows;
  }
}
