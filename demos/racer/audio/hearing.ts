import * as vec3 from 'gl-matrix/esm/vec3.js';
import { clamp } from '../maths/scalar.js';
import { RIGHT, ZERO, type Vec3 } from '../maths/vector.js';
import type { RaceState } from '../sim/state.js';

/** Metres at which a sound is half as loud. */
const HALF_DISTANCE = 35;
const SPEED_OF_SOUND = 340;

interface Hearing {
  /** From 0 to 1. */
  loudness: number;
  /** From -1 (left) to 1. */
  pan: number;
  doppler: number;
}

/** How something sounds to the player who is nearest to it. */
export function hear(race: RaceState, point: Vec3, velocity = ZERO): Hearing {
  const listener = race.ships
    .slice(0, race.players)
    .reduce((a, b) =>
      vec3.distance(a.pose.position, point) <= vec3.distance(b.pose.position, point) ? a : b,
    );
  const offset = vec3.subtract([], point, listener.pose.position);
  const parting = vec3.dot(vec3.subtract([], velocity, listener.velocity), vec3.normalize([], offset));
  return {
    loudness: HALF_DISTANCE / (HALF_DISTANCE + vec3.length(offset)),
    pan: 0.8 * vec3.dot(vec3.normalize([], offset), vec3.transformQuat([], RIGHT, listener.pose.rotation)),
    doppler: clamp(1 - parting / SPEED_OF_SOUND, 0.5, 1.5),
  };
}
