import type { Course } from '../courses/course.js';
import { nextCheckpointAlong } from './laps.js';
import type { Ship } from './ship.js';
import { LAPS } from './state.js';
import type { World } from './world.js';

/** In seconds. The estimate blends in a typical pace with this weight, since a ship's own says little early on. */
const WEIGHT_OF_USUAL_PACE = 3;

/** Metres of the race done. What lies past a missed checkpoint does not count. */
export function progress(ship: Ship, course: Course): number {
  return Math.min(ship.along, nextCheckpointAlong(ship, course));
}

export function rankShips({ ships, course }: World): void {
  const order = (a: Ship, b: Ship): number => {
    if (a.finishTime !== b.finishTime) return (a.finishTime ?? Infinity) - (b.finishTime ?? Infinity);
    return b.splits.length - a.splits.length || progress(b, course) - progress(a, course);
  };
  ships.toSorted(order).forEach((ship, place) => (ship.rank = place + 1));
}

export function projectedTime(ship: Ship, { course, time }: World): number {
  if (ship.finishTime !== null) return ship.finishTime;
  if (ship.isRetired) return Infinity;
  const elapsed = Math.max(time, 0);
  const done = Math.max(progress(ship, course), 0);
  const usual = 0.8 * ship.handling.topSpeed;
  const pace = (done + usual * WEIGHT_OF_USUAL_PACE) / (elapsed + WEIGHT_OF_USUAL_PACE);
  return elapsed + (LAPS * course.path.length - done) / pace;
}
