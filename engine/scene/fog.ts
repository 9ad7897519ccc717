import { checkNumber } from '../core/checks.js';
import { toColor, WHITE, type Color, type ColorInput } from '../core/color.js';
import { rejectUnknownOptions } from '../core/options.js';

/** @category Scene graph */
export interface FogOptions {
  /** Default white. */
  color?: ColorInput;
  /** Per metre. Of a surface at distance d, exp(-density x d) shows through. Default 0.01. */
  density?: number;
}

/** A fog of its own, so that changing it changes no other scene or view. */
export function toFog(fog: FogOptions | null): Fog | null {
  return fog ? new Fog(fog instanceof Fog ? { color: fog.color, density: fog.density } : fog) : null;
}

/**
 * What `scene.fog` reads back as. Its properties are writable.
 * @category Scene graph
 */
export class Fog {
  #color = WHITE;
  #density = 0;

  constructor({ color = WHITE, density = 0.01, ...rest }: FogOptions) {
    rejectUnknownOptions('Fog', rest);
    this.color = color;
    this.density = density;
  }

  get color(): Color {
    return this.#color;
  }
  set color(color: ColorInput) {
    this.#color = toColor('Fog', 'color', color);
  }

  get density(): number {
    return this.#density;
  }
  set density(density: number) {
    this.#density = checkNumber('Fog', 'density', density, 0);
  }
}
