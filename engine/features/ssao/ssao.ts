import blurSource from '../../../shaders/ssao/blur.glsl';
import estimateSource from '../../../shaders/ssao/estimate.glsl';
import { optionsOf, rejectUnknownOptions } from '../../core/options.js';
import type { Effect, EffectContext, EffectImage } from '../../render/view/effect.js';
import { checkSource, type UniformSource } from '../../shader/uniform-sources.js';

/** @category Effects */
export interface SsaoOptions {
  /**
   * How near two surfaces must be to darken each other, in metres. The default, 0, means 1 m, widened in the
   * distance so that the effect stays visible. Any radius is limited to 0.3 of the view's height.
   */
  radius?: UniformSource<number>;
  /** 0 is none. Default 1. */
  intensity?: UniformSource<number>;
  /** Default `true`. */
  enabled?: boolean;
}

/**
 * What {@link ssao} returns. Its options are writable properties.
 * @category Effects
 */
export interface Ssao extends Effect, Required<SsaoOptions> {
  enabled: boolean;
}

/**
 * Screen-space ambient occlusion: surfaces that are close together shade each other from ambient and environment
 * light. Direct light, emitted light, unlit materials and glass are left alone.
 *
 * @example
 * const view = new View({ scene, camera, effects: [ssao()] });
 * @category Effects
 */
export function ssao(options: SsaoOptions = {}): Ssao {
  const { radius = 0, intensity = 1, enabled = true, ...rest } = optionsOf('ssao', options);
  checkSource('ssao', 'radius', radius, 0);
  checkSource('ssao', 'intensity', intensity, 0);
  rejectUnknownOptions('ssao', rest);
  const blur = { intensity, pass: 0, estimate: null as EffectImage | null };
  const effect = {
    stage: 'lighting' as const,
    radius,
    intensity,
    enabled,
    _worksByPixel: true,
    render(context: EffectContext): void {
      const first = context.target(0.5);
      const second = context.target(0.5);
      context.fullscreen(estimateSource, effect, first);
      blur.intensity = effect.intensity;
      for (blur.pass = 0; blur.pass < 2; blur.pass++) {
        blur.estimate = blur.pass === 0 ? first : second;
        context.fullscreen(blurSource, blur, blur.pass === 0 ? second : first);
      }
      blur.estimate = first;
      context.fullscreen(blurSource, blur);
    },
    toString: (): string => 'ssao',
  };
  return effect;
}
