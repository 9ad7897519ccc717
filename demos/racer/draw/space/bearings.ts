import { unit } from '../../maths/vector.js';

/** The ways to what is in the sky. */
export const SUN = unit([-0.76, 0.38, 0.5]);
export const PLANET = unit([0.42, 0.16, -0.88]);
export const MOON = unit([0.52, -0.2, 0.84]);

/** Their radii, as shares of their distance. */
export const PLANET_SIZE = 0.56;
export const MOON_SIZE = 0.15;

/** In metres: so far that a lap does not shift them. */
export const SKY_DISTANCE = 400_000;
