import adapt from '../../../shaders/exposure/adapt.glsl';
import apply from '../../../shaders/exposure/apply.glsl';
import meter from '../../../shaders/exposure/meter.glsl';
import packing from '../../../shaders/exposure/packing.glsl';
import { checkNumber, checkPositive } from '../../core/checks.js';
import { optionsOf } from '../../core/options.js';
import type { ImageHandle } from '../../graph/frame-graph.js';
import { BuiltInEffect, effectOf } from '../../render/view/built-in-effect.js';
import { ORDER, registerFeature, type Feature } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { exposed } from '../../render/view/view-uniforms.js';
import { addChunks } from '../../shader/chunks.js';

addChunks({
  'exposure/adapt.glsl': adapt,
  'exposure/apply.glsl': apply,
  'exposure/meter.glsl': meter,
  'exposure/packing.glsl': packing,
});

const MIDDLE_GREY = 0.18;
/** As in exposure/packing.glsl. */
const CELLS = 16;
/** Without float targets, more would show as bands. */
const MOST_GAIN_OF_BYTES = 4;
/** Eyes get used to light so many times faster than to the dark. */
const BRIGHTENING = 3;

/** @category Effects */
export interface AutoExposureOptions {
  /** The seconds in which it goes two thirds of the way to a darker scene. To a brighter one it takes a third of that. Default 1. */
  duration?: number;
  /** The most that it brightens a dark scene. Lower it to keep a night dark. Default 100. */
  maxGain?: number;
  /** Default `true`. */
  enabled?: boolean;
}

/**
 * What {@link autoExposure} returns. Its options are writable properties.
 * @category Effects
 */
export class AutoExposure extends BuiltInEffect {
  readonly stage = 'hdr';
  #duration = 0;
  #maxGain = 0;

  /** @internal */
  constructor(options: AutoExposureOptions) {
    const { duration = 1, maxGain = 100, ...rest } = optionsOf('autoExposure', options);
    super('autoExposure', rest);
    Object.assign(this, { duration, maxGain });
  }

  get duration(): number {
    return this.#duration;
  }
  set duration(duration: number) {
    this.#duration = checkNumber(this, 'duration', duration, 0);
  }

  get maxGain(): number {
    return this.#maxGain;
  }
  set maxGain(maxGain: number) {
    this.#maxGain = checkPositive(this, 'maxGain', maxGain);
  }
}

/**
 * Shows the picture's average as middle grey, times the view's `exposure` if that is set. It is right in the first frame, and
 * adapts from there.
 *
 * @example
 * const view = new View({ scene, camera, effects: [autoExposure(), bloom()] });
 * @category Effects
 */
export function autoExposure(options: AutoExposureOptions = {}): AutoExposure {
  return new AutoExposure(options);
}

class Adaptation implements Feature {
  plan(view: ViewPlan): void {
    const effect = effectOf(view, AutoExposure);
    if (effect) view.onLight((light) => this.#expose(view, effect, light));
  }

  #expose(view: ViewPlan, { duration, maxGain }: AutoExposure, light: ImageHandle): ImageHandle {
    const name = 'autoExposure';
    const cells = view.graph.createImage({ width: CELLS, height: CELLS, format: 'rgba8' });
    const { isSeeThrough, background, camera, scene, services } = view;
    const backdrop = Array.isArray(background)
      ? exposed(background, camera.exposure * scene.backgroundIntensity)
      : [-1, -1, -1];
    view.addFullscreen(
      { chunk: 'exposure/meter.glsl' },
      { name, color: [cells], ...view.readLight(light), uniforms: { isSeeThrough, backdrop } },
    );

    const { previous, current, isValid } = view.history(this, 0, 'rgba8');
    const progress = isValid && duration > 0 ? view.elapsed / duration : Infinity;
    const shares = [1, BRIGHTENING].map((speed) => 1 - Math.exp(-speed * progress));
    const gain = services.device.capabilities.floatTargets ? maxGain : Math.min(maxGain, MOST_GAIN_OF_BYTES);
    const uniforms = { shares, darkest: Math.log2(MIDDLE_GREY / gain) };
    view.addFullscreen(
      { chunk: 'exposure/adapt.glsl' },
      { name, color: [current], bindings: { cells, previous }, uniforms },
    );

    const shown = view.createImage();
    view.addFullscreen(
      { chunk: 'exposure/apply.glsl' },
      {
        name,
        color: [shown],
        ...view.readLight(light),
        bindings: { adapted: current },
        uniforms: { shown: MIDDLE_GREY * view.view._ownExposure },
      },
    );
    return shown;
  }
}

// After temporal antialiasing, whose history must not change with it, and before effects such as bloom.
registerFeature(Adaptation, ORDER.late + 1);
