import type { ImageHandle } from '../../graph/frame-graph.js';
import type { Effect } from './effect.js';
import type { ViewPlan } from './view-plan.js';
import type { View } from './view.js';

export const SCALE_UP = 'vec4 pixel(vec2 uv) { return scReadLight(uv); }';

/** The view's effect that gathers jittered frames, if it has one that is on. */
export function jitterOf({ effects }: View): Effect | undefined {
  return effects.find((effect) => effect?._jitter && effect.enabled);
}

/**
 * Draws the scene in a part of the view's images. For `resolutionScale: 'auto'`, a new scale then needs no new images. An effect
 * that gathers jittered frames can fill the whole from that part.
 */
export class SceneScaling {
  /** Whether the view's `resolutionScale` applies to its images, in place of the scene's area. */
  readonly scalesImages: boolean;
  /** `null` unless the scene's area may change. */
  readonly scale: number | null;
  /** The scene before and after it is scaled up. */
  #images: { part: ImageHandle; whole: ImageHandle } | null = null;

  /** A view that is drawn into another's image takes the scale of that `outer` one. `time` is `null` in `prepare`. */
  constructor(view: View, outer: SceneScaling | null, time: number | null) {
    const { _governor: governor, effects, resolutionScale } = view;
    const mustFillImages = effects.some((effect) => effect?.stage === 'lighting' && !effect._worksByPixel);
    if (governor && !outer) {
      if (time !== null) governor.record(time);
      if (mustFillImages) governor.scale = 1;
    }
    const upscales = resolutionScale < 1 && !mustFillImages && !!jitterOf(view);
    this.scalesImages = !governor && !upscales;
    this.scale = outer ? outer.scale : this.scalesImages ? null : view.resolutionScale;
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
