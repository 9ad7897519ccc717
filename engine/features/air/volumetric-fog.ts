import blurSource from '../../../shaders/air/blur.glsl';
import fogChunk from '../../../shaders/air/fog.glsl';
import overSky from '../../../shaders/air/over-sky.glsl';
import { checkNumber, checkPositive } from '../../core/checks.js';
import { toColor, WHITE, type Color, type ColorInput } from '../../core/color.js';
import { optionsOf } from '../../core/options.js';
import type { FixedState } from '../../gpu/state-cache.js';
import type { ImageHandle } from '../../graph/frame-graph.js';
import { BuiltInEffect, effectOf, seerOf } from '../../render/view/built-in-effect.js';
import { ORDER, registerFeature, type Feature } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { addChunks } from '../../shader/chunks.js';
import { AirContents, installAir } from './air.js';

addChunks({ 'air/fog.glsl': fogChunk, 'air/over-sky.glsl': overSky });

const OVER_BACKGROUND: FixedState = { depthTest: true, blending: 'over' };

/** @category Effects */
export interface VolumetricFogOptions {
  /** The share of light that a metre of it scatters. Default 0.01. */
  density?: number;
  /** The share of that which is not absorbed. Default white. */
  color?: ColorInput;
  /** From 0 to 0.9: how much brighter it is towards a light. Default 0.5. */
  anisotropy?: number;
  /** How far from the camera it reaches, in metres. A shorter range gives sharper shafts. Default 60. */
  range?: number;
  /** Default `true`. */
  enabled?: boolean;
}

/**
 * What {@link volumetricFog} returns. Its options are writable properties.
 * @category Effects
 */
export class VolumetricFog extends BuiltInEffect {
  readonly stage = 'lighting';
  #density = 0;
  #color = WHITE;
  #anisotropy = 0;
  #range = 0;

  /** @internal */
  constructor(options: VolumetricFogOptions) {
    const {
      density = 0.01,
      color = WHITE,
      anisotropy = 0.5,
      range = 60,
      ...rest
    } = optionsOf('volumetricFog', options);
    super('volumetricFog', rest);
    Object.assign(this, { density, color, anisotropy, range });
  }

  get density(): number {
    return this.#density;
  }
  set density(density: number) {
    this.#density = checkNumber(this, 'density', density, 0);
  }

  get color(): Color {
    return this.#color;
  }
  set color(color: ColorInput) {
    this.#color = toColor(this, 'color', color);
  }

  get anisotropy(): number {
    return this.#anisotropy;
  }
  set anisotropy(anisotropy: number) {
    this.#anisotropy = checkNumber(this, 'anisotropy', anisotropy, 0, 0.9);
  }

  get range(): number {
    return this.#range;
  }
  set range(range: number) {
    this.#range = checkPositive(this, 'range', range);
  }
}

/**
 * Air that suns and lamps light, and that shadows cut shafts through.
 *
 * @example
 * const view = new View({ scene, camera, effects: [volumetricFog({ density: 0.02 })] });
 * @category Effects
 */
export function volumetricFog(options: VolumetricFogOptions = {}): VolumetricFog {
  installAir();
  return new VolumetricFog(options);
}

class LitFog implements Feature {
  plan(view: ViewPlan): void {
    const effect = effectOf(seerOf(view), VolumetricFog);
    if (!effect || (effect.density === 0 && view.frame.isLive)) return;
    const { density, color, anisotropy } = effect;
    const draw = (to: ImageHandle): void => {
      const dithered = view.graph.createImage({ width: to.width, height: to.height, format: to.format });
      const uniforms = { fogDensity: density, albedo: color, anisotropy };
      view.addFullscreen(
        { chunk: 'air/fog.glsl' },
        { name: 'fog', color: [dithered], bindings: view.bindings, uniforms },
      );
      view.addFullscreen(blurSource, { name: 'fog', color: [to], screen: dithered });
    };
    const range = (view.shadowedAir = Math.min(effect.range, view.camera.far));
    view.part(AirContents).fog = { range, draw };
    if (view.isSeeThrough) return;
    view.onScene((target) =>
      view.addFullscreen(
        { chunk: 'air/over-sky.glsl' },
        { name: 'fog', ...target, bindings: view.bindings, state: OVER_BACKGROUND },
      ),
    );
  }
}

// It draws over the sky, and under all else.
registerFeature(LitFog, ORDER.normal - 2);
