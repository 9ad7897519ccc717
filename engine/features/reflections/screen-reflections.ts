import brdf from '../../../shaders/lighting/brdf.glsl';
import resolve from '../../../shaders/reflections/resolve.glsl';
import source from '../../../shaders/reflections/source.glsl';
import trace from '../../../shaders/reflections/trace.glsl';
import { BLEND_OVER } from '../../gpu/state-cache.js';
import { BuiltInEffect, effectOf } from '../../render/view/built-in-effect.js';
import { ORDER, registerFeature, type Feature } from '../../render/view/feature.js';
import type { SceneTarget, ViewPlan } from '../../render/view/view-plan.js';
import { addChunks } from '../../shader/chunks.js';
import { Bulbs } from '../billboards/bulbs.js';
import { Prepasses, type GBuffer } from '../prepass/prepass.js';
import { copyBackdrop } from '../transparency/backdrop.js';

addChunks({
  'lighting/brdf.glsl': brdf,
  'reflections/resolve.glsl': resolve,
  'reflections/source.glsl': source,
  'reflections/trace.glsl': trace,
});

/** @category Effects */
export interface ScreenReflectionsOptions {
  /** Default `true`. */
  enabled?: boolean;
}

/**
 * What {@link screenReflections} returns.
 * @category Effects
 */
export class ScreenReflections extends BuiltInEffect {
  readonly stage = 'hdr';
}

/**
 * Opaque surfaces up to a roughness of 0.6 reflect the opaque things that are on screen. Where a ray finds nothing, they reflect
 * their surroundings as before.
 *
 * @example
 * const view = new View({ scene, camera, effects: [screenReflections()] });
 * @category Effects
 */
export function screenReflections(options: ScreenReflectionsOptions = {}): ScreenReflections {
  return new ScreenReflections('screenReflections', options);
}

class Reflections implements Feature {
  plan(view: ViewPlan): void {
    if (!effectOf(view, ScreenReflections)) return;
    const { gBuffer } = view.part(Prepasses);
    view.onScene((target) => reflect(view, target, gBuffer));
  }
}

function reflect(view: ViewPlan, target: SceneTarget, gBuffer: GBuffer): void {
  const name = 'screenReflections';
  const { table, count } = view.part(Bulbs);
  const screen = copyBackdrop(view, target, (pass) =>
    view.addFullscreen(
      { chunk: 'reflections/source.glsl' },
      { ...pass, bindings: { ...gBuffer, bulbs: table }, uniforms: { bulbCount: count } },
    ),
  );
  const traced = view.createImage();
  view.addFullscreen(
    { chunk: 'reflections/trace.glsl' },
    { name, color: [traced], viewport: view.sceneArea, screen, bindings: gBuffer },
  );
  const bindings = { ...view.bindings, ...gBuffer, traced };
  view.addFullscreen(
    { chunk: 'reflections/resolve.glsl' },
    { name, ...target, screen, bindings, state: BLEND_OVER },
  );
}

// After decals, and before billboards' reflections and all that blends.
registerFeature(Reflections, ORDER.normal - 0.5);
