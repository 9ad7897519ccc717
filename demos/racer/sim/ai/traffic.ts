import { clamp, lerp, wrap } from '../../maths/scalar.js';
import type { Ship } from '../ship.js';
import type { World } from '../world.js';

/** In metres, centre to centre: the room that a pilot leaves beside a ship, and what counts as alongside. */
const BERTH = 7;
const ALONGSIDE = 9;
/** In seconds. A pilot pulls out when it would reach a ship within this. */
const WARNING = 1.3;

/** The place across the course that is nearest to `wanted` and clear of ships ahead and alongside. */
export function clearOfTraffic(wanted: number, room: number, ship: Ship, { ships, course }: World): number {
  const lap = course.path.length;
  let across = wanted;
  for (const other of ships) {
    if (other === ship || other.isWrecked || Math.abs(other.above - ship.above) > BERTH) continue;
    const ahead = wrap(other.along - ship.along + lap / 2, lap) - lap / 2;
    if (ahead < -ALONGSIDE || ahead > 150) continue;
    const reach = ALONGSIDE + 4 + Math.max(ship.speed - other.speed, 0) * WARNING;
    if (ahead > reach) continue;

    // It keeps the side that it is on, unless there is no room there and still time to cross behind.
    let side = ship.across < other.across ? -1 : 1;
    if (ahead > ALONGSIDE && side * other.across + BERTH > room + 1) side = -side;
    if (side * (across - other.across) >= BERTH) continue;
    across = lerp(across, other.across + side * BERTH, clamp((reach - ahead) / 4));
  }
  return clamp(across, -room, room);
}
