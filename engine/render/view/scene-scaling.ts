import type { ImageHandle } from '../../graph/frame-graph.js';
import type { ViewPlan } from './view-plan.js';
import type { View } from './view.js';

export const SCALE_UP = 'vec4 pixel(vec2 uv) { return scReadLight(uv); }';

/** For `resolutionScale: 'auto'`: the scene is drawn in a part of the view's images, so that a new scale needs no new ones. */
export class SceneScaling {
  /** `null` unless the scene's area may change. */
  readonly scale: number | null;
  /** The scene before and after it is scaled up. */
  #images: { part: ImageHandle; whole: ImageHandle } | null = null;

  /** A view that is drawn into another's image takes the scale of that `outer` one. `time` is `null` in `prepare`. */
  constructor({ _governor: governor, effects }: View, outer: SceneScaling | null, time: number | null) {
    if (governor && !outer) {
      if (time !== null) governor.record(time);
      if (effects.some((effect) => effect?.stage === 'lighting' && !effect._worksByPixel)) governor.scale = 1;
    }
    this.scale = outer ? outer.scale : (governor?.scale ?? null);
  }

  /** Adds a pass that stretches the scene over a whole image. It is culled if later passes read the part. */
  scaleUp(view: ViewPlan, part: ImageHandle): ImageHandle {
    if (this.scale === null) return part;
    const whole = view.createImage();
    this.#images = { part, whole };
    view.addFullscreen(SCALE_UP, { name: 'scaleUp', color: [whole], ...view.readLight(whole) });
    return whole;
  }

  /** The image that `whole` is stretched from, if it is the scene. */
  partOf(whole: ImageHandle): ImageHandle | null {
    return whole === this.#images?.whole ? this.#images.part : null;
  }
}
