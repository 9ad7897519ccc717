import * as vec3 from 'gl-matrix/esm/vec3.js';
import { checkNumber, frozenVector, invalid } from '../../core/checks.js';
import { toColor, WHITE, type Color, type ColorInput } from '../../core/color.js';
import { optionsOf, unknownProperty } from '../../core/options.js';
import { Affine } from '../../math/transform.enums.js';
import { aimRotation } from '../../math/transform.js';
import { View } from '../../render/view/view.js';
import { Node, type NodeOptions } from '../../scene/node.js';
import { meterLights } from './light-meter.js';

View._lightMeter = meterLights;

/** @category Lights */
export interface LightOptions extends NodeOptions {
  /** Default white. */
  color?: ColorInput;
  /** Lux for a directional light, default π. Candela for a point or spot light, default 1. */
  intensity?: number;
  /** Whether it casts shadows. They need no other setting. Default `false`. */
  shadows?: boolean;
}

/**
 * What all lights share. A light shines in the views whose `layers` share a bit with its own, unless it is
 * hidden.
 * @category Lights
 */
export abstract class Light extends Node {
  /** @internal */
  static override readonly _kind: string = 'Light';
  /** @internal */
  readonly _isMetered = true;
  /** @internal The share of each channel that an atmosphere lets through. */
  _transmittance: readonly number[] = WHITE;
  shadows: boolean;
  #color = WHITE;
  #intensity = 0;

  constructor(options: LightOptions = {}) {
    const {
      color = WHITE,
      intensity = Math.PI,
      shadows = false,
      ...rest
    } = optionsOf(new.target._kind, options);
    super(rest);
    this.color = color;
    this.intensity = intensity;
    this.shadows = shadows;
  }

  get color(): Color {
    return this.#color;
  }
  set color(color: ColorInput) {
    this.#color = toColor(this, 'color', color);
  }

  get intensity(): number {
    return this.#intensity;
  }
  set intensity(intensity: number) {
    this.#intensity = checkNumber(this, 'intensity', intensity, 0);
  }

  /** @internal */
  set castShadow(_: never) {
    throw unknownProperty(this, 'castShadow');
  }

  /** @internal Lux or candela, in its brightest channel. */
  get _peak(): number {
    const { color } = this;
    return this.intensity * Math.max(color[0], color[1], color[2]);
  }

  /** @internal The unit world direction in which it shines. Its scene must be refreshed. */
  _worldForward(out: Float64Array): Float64Array {
    const { world } = this._store!;
    const back = Affine.Size * this._slot + 6;
    vec3.normalize(out, vec3.set(out, -world[back], -world[back + 1], -world[back + 2]));
    if (vec3.squaredLength(out) === 0) out[2] = -1;
    return out;
  }
}

/** Where a light's -Z points, within its parent. */
export function directionOf(light: Light): readonly number[] {
  const direction = [0, 0, -1];
  vec3.transformQuat(direction, direction, light.getRotation());
  return Object.freeze(direction);
}

export function setDirection(light: Light, direction: ArrayLike<number>): void {
  const forward = new Float64Array(frozenVector(light, 'direction', direction, 3));
  if (vec3.squaredLength(forward) === 0) throw invalid(light, 'direction', 'longer than zero', direction);
  light.setRotation(aimRotation(new Float64Array(4), forward, Float64Array.of(0, 1, 0)));
}

/**
 * The linear light at which a lamp is cut off. It is under 2/255 in sRGB on black, and invisible beside any
 * other light.
 */
const FAINTEST = 0.0005;

/** The distance, in metres, at which a lamp of this intensity becomes invisible on a white surface. */
export function visibleRange(candela: number): number {
  return Math.sqrt(candela / Math.PI / FAINTEST);
}
