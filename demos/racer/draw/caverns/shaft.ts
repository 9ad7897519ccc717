import * as vec3 from 'gl-matrix/esm/vec3.js';
import { SpotLight, type ColorInput } from 'scengine-ts';
import type { Vec3 } from '../../maths/vector.js';

/** In metres. From so far off, a cone of light is nearly a column. */
const STAND_OFF = 70;
const LUX = 130;

/** The light that falls through an `opening` of that `radius`. A sun at dusk is too low and too weak for it. */
export function createShaft(opening: Vec3, radius: number, target: Vec3, color: ColorInput): SpotLight {
  const direction = vec3.normalize([], vec3.subtract([], target, opening));
  const angle = Math.atan(radius / STAND_OFF);
  return new SpotLight({
    position: vec3.scaleAndAdd([], opening, direction, -STAND_OFF),
    direction,
    color,
    shadows: true,
    angle,
    innerAngle: 0.75 * angle,
    intensity: LUX * STAND_OFF ** 2,
    range: 2 * (STAND_OFF + vec3.distance(opening, target)),
  });
}
