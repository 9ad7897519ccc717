import { rotated } from '../maths/rotation.js';
import { clamp } from '../maths/scalar.js';
import { distance, dot, length, RIGHT, subtract, unit, ZERO, type Vec3 } from '../maths/vector.js';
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
    .reduce((a, b) => (distance(a.pose.position, point) <= distance(b.pose.position, point) ? a : b));
  const offset = subtract(point, listener.pose.position);
  const parting = dot(subtract(velocity, listener.velocity), unit(offset));
  return {
    loudness: HALF_DISTANCE / (HALF_DISTANCE + length(offset)),
    pan: 0.8 * dot(unit(offset), rotated(RIGHT, listener.pose.rotation)),
    doppler: clamp(1 - parting / SPEED_OF_SOUND, 0.5, 1.5),
  };
}
