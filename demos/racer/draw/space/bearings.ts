import * as vec3 from 'gl-matrix/esm/vec3.js';

/** The ways to what is in the sky. */
export const SUN = vec3.normalize([], [-0.76, 0.38, 0.5]);
export const PLANET = vec3.normalize([], [0.42, 0.16, -0.88]);
export const MOON = vec3.normalize([], [0.52, -0.2, 0.84]);

/** Their radii, as shares of their distance. */
export const PLANET_SIZE = 0.56;
export const MOON_SIZE = 0.15;

/** In metres: so far that a lap does not shift them. */
export const SKY_DISTANCE = 400_000;
