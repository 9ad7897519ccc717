import downSource from '../../../shaders/bloom/down.glsl';
import upSource from '../../../shaders/bloom/up.glsl';
import { optionsOf, rejectUnknownOptions } from '../../core/options.js';
import type { Effect, EffectContext, EffectImage } from '../../render/view/effect.js';
import { checkSource, type UniformSource } from '../../shader/uniform-sources.js';

/** @category Effects */
export interface BloomOptions {
  /** How much of the light above `threshold` is added as glow. Default 0.5. */
  intensity?: UniformSource<number>;
  /** The linear light above which things glow. Default 1, so that plain white does not. */
  threshold?: UniformSource<number>;
  /** Default `true`. */
  enabled?: boolean;
}

/**
 * What {@link bloom} returns. Its options are writable properties.
 * @category Effects
 */
export interface Bloom extends Effect, Required<BloomOptions> {
  enabled: boolean;
}

/** The smallest image has about this many rows, so the glow spans the same share of any view. */
const FEWEST_ROWS = 16;

/**
 * A glow around what is brighter than white, such as emissive colours above 1 and highlights.
 *
 * @example
 * const view = new View({ scene, camera, effects: [bloom({ intensity: () => 0.5 + ship.boost })] });
 * @category Effects
 */
export function bloom(options: BloomOptions = {}): Bloom {
  const { intensity = 0.5, threshold = 1, enabled = true, ...rest } = optionsOf('bloom', options);
  checkSource('bloom', 'intensity', intensity, 0);
  checkSource('bloom', 'threshold', threshold, 0);
  rejectUnknownOptions('bloom', rest);
  const down = { source: null as EffectImage | null, size: [0, 0], threshold };
  const up = { larger: null as EffectImage | null, smaller: null as EffectImage | null, intensity, share: 1 };

  /** Returns the sum of the glows at `level` and at all the smaller levels. */
  function glowFrom(context: EffectContext, source: EffectImage, level: number, levels: number): EffectImage {
    const halved = context.target(0.5 ** level);
    down.source = source;
    down.size[0] = halved.width;
    down.size[1] = halved.height;
    down.threshold = level === 1 ? effect.threshold : -1;
    context.fullscreen(downSource, down, halved);
    if (level === levels) return halved;

    up.smaller = glowFrom(context, halved, level + 1, levels);
    up.larger = halved;
    up.intensity = up.share = 1;
    const sum = context.target(0.5 ** level);
    context.fullscreen(upSource, up, sum);
    return sum;
  }

  const effect = {
    stage: 'hdr' as const,
    intensity,
    threshold,
    enabled,
    render(context: EffectContext): void {
      const levels = Math.max(Math.round(Math.log2(context.color.height / FEWEST_ROWS)), 2);
      up.smaller = glowFrom(context, context.color, 1, levels);
      up.larger = context.color;
      up.intensity = effect.intensity;
      up.share = 1 / levels;
      context.fullscreen(upSource, up);
    },
    toString: (): string => 'bloom',
  };
  return effect;
}
