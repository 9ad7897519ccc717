import { GpuCache, type Destroyable } from '../../gpu/cache.js';
import type { Device } from '../../gpu/device.js';
import type { FrameInfo } from '../../render/frames/frame-clock.js';
import type { RenderServices } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { Scene } from '../../scene/scene.js';

/** A game's own loop may draw one picture with up to this many `render` calls, each of which counts as a frame. */
const STALE_FRAMES = 12;

export interface ViewShadows extends Destroyable {
  /** Lets go of all that it knows of the last scene, so that the scene can be collected. */
  forgetScene(): void;
}

interface Held<T> {
  readonly shadows: T;
  scene: Scene | null;
  usedInFrame: number;
  destroy(): void;
}

/** A view keeps its shadow maps while it is being drawn. A new view takes over those of a view that is no longer drawn. */
export class ShadowPool<T extends ViewShadows> {
  readonly #frame: FrameInfo;
  readonly #byKey: GpuCache<object, Held<T>>;

  constructor({ device, collector, composition, frame }: RenderServices, Shadows: new (device: Device) => T) {
    const isAbandoned = ({ usedInFrame }: Held<T>): boolean =>
      usedInFrame < Math.max(composition.previousStart, frame.index - STALE_FRAMES);
    const create = (): Held<T> => {
      const shadows = new Shadows(device);
      return { shadows, scene: null, usedInFrame: 0, destroy: () => shadows.destroy() };
    };
    this.#frame = frame;
    this.#byKey = new GpuCache(collector, () => this.#byKey.take(isAbandoned) ?? create());
  }

  use({ sharingKey, scene }: ViewPlan): T {
    const held = this.#byKey.use(sharingKey);
    if (held.scene !== scene) held.shadows.forgetScene();
    held.scene = scene;
    held.usedInFrame = this.#frame.index;
    return held.shadows;
  }
}
