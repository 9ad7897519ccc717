import glass from '../../../shaders/glass/glass.glsl';
import refraction from '../../../shaders/glass/refraction.glsl';
import tintStage from '../../../shaders/glass/tint-stage.glsl';
import tintedShadows from '../../../shaders/glass/tinted-shadows.glsl';
import { solidTexture, type GpuTexture } from '../../gpu/texture.js';
import { optionalCode } from '../../render/draw/mesh-programs.js';
import type { Feature } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { addChunks } from '../../shader/chunks.js';
import { glassSupport } from '../transparency/glass-support.js';
import { copyBackdrop } from '../transparency/backdrop.js';
import { findBackdropCuts } from './backdrop-cuts.js';
import { findTintedCasters } from './tinted-casters.js';
import { MOST_TINTS, TintMaps } from './tinted-shadows.js';

addChunks({
  'glass/glass.glsl': glass,
  'glass/refraction.glsl': refraction,
  'glass/tint-stage.glsl': tintStage,
  'glass/tinted-shadows.glsl': tintedShadows,
});

const TINT_CODE = optionalCode('SC_NO_TINTED_SHADOWS');

/** Until a material is glass, no view looks for any. */
export function expectGlass(): void {
  glassSupport.backdrops ??= { findCuts: findBackdropCuts, copy: copyBackdrop };
}

/** Materials with `transmission`, and the colours of their shadows. */
export class Glass implements Feature {
  /** The backdrop of glass that an effect draws, which so lets that effect's target show. */
  #clear: GpuTexture | null = null;

  plan(view: ViewPlan): void {
    const { bindings, services } = view;
    if (glassSupport.backdrops) this.#clear ??= solidTexture(services.device, [0, 0, 0, 0]);
    bindings.scBackdrop = this.#clear;
    bindings.ScTintBlock = bindings.scTintMaps = null;
    const casters = glassSupport.backdrops && view.view.shadows ? findTintedCasters(view, MOST_TINTS) : [];
    if (casters.length === 0) return;
    view.needCode(TINT_CODE);
    Object.assign(bindings, view.retained(TintMaps).plan(casters, view));
  }
}
