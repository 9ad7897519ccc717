import softShadowsChunk from '../../../shaders/suns/soft-shadows.glsl';
import { checkNumber } from '../../core/checks.js';
import { optionsOf } from '../../core/options.js';
import { Vec4Block } from '../../gpu/buffer.js';
import { optionalCode } from '../../render/draw/mesh-programs.js';
import { BuiltInEffect, effectOf, onFirstUse, seerOf } from '../../render/view/built-in-effect.js';
import { registerFeature, type Feature } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { addChunks } from '../../shader/chunks.js';

const SOFT_CODE = 'SC_NO_SOFT_SHADOWS';

const install = onFirstUse(() => {
  const optional = (code: string): string =>
    `#if !defined(${SOFT_CODE}) && !defined(SC_AIR)\n${code}\n#endif`;
  addChunks({
    'hooks/sun-shadow-functions': optional(softShadowsChunk),
    'hooks/sun-shadow': optional('lit = scSoftenShadow(lit);'),
  });
  optionalCode(SOFT_CODE);
  registerFeature(Penumbrae);
});

/** @category Effects */
export interface SoftShadowsOptions {
  /** How wide the sun is in the sky, in radians, up to 0.2. The real one is 0.009. Default 0.025, as through thin haze. */
  angle?: number;
  /** Default `true`. */
  enabled?: boolean;
}

/**
 * What {@link softShadows} returns. Its options are writable properties.
 * @category Effects
 */
export class SoftShadows extends BuiltInEffect {
  readonly stage = 'lighting';
  #angle = 0;

  /** @internal */
  constructor(options: SoftShadowsOptions) {
    const { angle = 0.025, ...rest } = optionsOf('softShadows', options);
    super('softShadows', rest);
    this.angle = angle;
  }

  get angle(): number {
    return this.#angle;
  }
  set angle(angle: number) {
    this.#angle = checkNumber(this, 'angle', angle, 0, 0.2);
  }
}

/**
 * Suns' shadows stay sharp where they touch their caster, and soften with the distance from it.
 *
 * @example
 * const view = new View({ scene, camera, effects: [softShadows()] });
 * @category Effects
 */
export function softShadows(options: SoftShadowsOptions = {}): SoftShadows {
  install();
  return new SoftShadows(options);
}

class Penumbrae implements Feature {
  plan(view: ViewPlan): void {
    const effect = effectOf(seerOf(view), SoftShadows);
    view.bindings.ScSoftShadowBlock = null;
    if (!effect) return;
    view.needCode(SOFT_CODE);
    const block = (view.bindings.ScSoftShadowBlock = view.retained(Vec4Block, Penumbrae));
    block.floats[0] = Math.tan(effect.angle / 2);
    block.upload();
  }
}
