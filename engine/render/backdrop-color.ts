import type { Color } from '../core/color.js';

/** Where the toe of the neutral curve in screen/tone-map.glsl ends, and what it then takes off. */
const TOE = 0.04;
const TOE_STEEPNESS = 6.25;

const lifted = [0, 0, 0];

/**
 * The light that the neutral curve shows as `color`. Its toe takes off the sheen that every lit surface has.
 * Backgrounds and fog have none, and a dark one would come out nearly black. The next call reuses the array.
 */
export function liftedOverToe(color: Color): Color {
  const least = Math.min(color[0], color[1], color[2]);
  const lift = least < TOE ? Math.sqrt(least / TOE_STEEPNESS) - least : TOE;
  for (let channel = 0; channel < 3; channel++) lifted[channel] = color[channel] + lift;
  return lifted;
}
