import { Material } from './material.js';

/**
 * A surface that shows its own colour whatever the light.
 *
 * @example
 * const glow = new UnlitMaterial({ color: [0.2, 1, 4], blend: 'additive' });
 * @see {@link MaterialOptions} for the meaning and default of each option.
 * @throws `INVALID_ARGUMENT` for an option or property of the wrong kind or out of range, and `UNKNOWN_OPTION` for a misspelt one.
 * @category Materials
 */
export class UnlitMaterial extends Material {
  /** @internal */
  static override readonly _kind: string = 'UnlitMaterial';
}
