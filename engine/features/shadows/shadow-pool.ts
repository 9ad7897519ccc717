import { GpuCache, type Destroyable } from '../../gpu/cache.js';
import type { Device } from '../../gpu/device.js';
import type { FrameInfo } from '../../render/frames/frame-clock.js';
import type { RenderServices } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';

/** A game's own loop may draw one picture with up to this many `render` calls, each of which counts as a frame. */
const STALE_FRAMES = 12;

interface Held<T> {
  readonly shadows: T;
  usedInFrame: number;
  destroy(): void;
}

/** A view keeps its shadow maps while it is being drawn. A new view takes over those of a view that is no longer drawn. */
export class ShadowPool<T extends Destroyable> {
  readonly #frame: FrameInfo;
  readonly #byOwner: GpuCache<object, Held<T>>;

  constructor({ device, collector, composition, frame }: RenderServices, Shadows: new (device: Device) => T) {
    const isAbandoned = ({ usedInFrame }: Held<T>): boolean =>
      usedInFrame < Math.max(composition.previousStart, frame.index - STALE_FRAMES);
    const create = (): Held<T> => {
      const shadows = new Shadows(device);
      return { shadows, usedInFrame: 0, destroy: () => shadows.destroy() };
    };
    this.#frame = frame;
    this.#byOwner = new GpuCache(collector, () => this.#byOwner.take(isAbandoned) ?? create());
  }

  use({ owner }: ViewPlan): T {
    const held = this.#byOwner.use(owner);
    held.usedInFrame = this.#frame.index;
    return held.shadows;
  }
}
