import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { Course } from '../courses/course.js';
import { wrap } from '../maths/scalar.js';
import { HOVER_HEIGHT } from './hover.js';
import { lastCheckpointAlong, nextCheckpointAlong } from './laps.js';
import type { Ship } from './ship.js';
import type { World } from './world.js';

/** In seconds, how long each may last before the ship is put back. */
const PATIENCE = { wrecked: 1.4, stuck: 3, missedCheckpoint: 3 };
/** In metres. A ship always goes back, so that a respawn is never a short cut. */
const SETBACK = 15;
const JUMP_RUN_UP = 130;
const LOST = 500;
const HEADWAY = 12;
const LANES = [0, -7, 7];
/** In metres a second. */
const ROLLING_START = 45;

export function needsRespawn(ship: Ship, { time }: World): boolean {
  const { last, controls } = ship;
  if (ship.isWrecked) return time - last.wreck >= PATIENCE.wrecked;
  const isTrying = controls.throttle > 0.5 && Math.min(controls.brakeLeft, controls.brakeRight) < 0.1;
  if (!isTrying || vec3.distance(ship.pose.position, ship.landmark) > HEADWAY) {
    ship.landmark = ship.pose.position;
    last.headway = time;
  }
  return (
    time - last.headway > PATIENCE.stuck ||
    time - last.inOrder > PATIENCE.missedCheckpoint ||
    vec3.distance(ship.pose.position, ship.frame.position) > LOST
  );
}

export function respawn(ship: Ship, world: World): void {
  const { course, time } = world;
  const along = placeToResume(ship, course);
  const above = course.mode === 'surface' ? HOVER_HEIGHT : 0;
  const room = (across: number): number => {
    const point = course.path.pointAt(along, across, above);
    const gaps = world.ships.map((other) =>
      other === ship ? Infinity : vec3.distance(other.pose.position, point),
    );
    return Math.min(...gaps, 30);
  };
  const across = LANES.reduce((best, lane) => (room(lane) > room(best) ? lane : best));
  // Only a wrecked ship, which has already lost time, gains speed or shield from a respawn.
  ship.putAt({ along, across, above }, ship.isWrecked ? ROLLING_START : Math.min(ship.speed, ROLLING_START));
  if (ship.isWrecked) ship.shield = 1;
  ship.isWrecked = ship.isWrongWay = ship.hasMissedCheckpoint = false;
  ship.boost = 0;
  ship.last.pad = ship.last.contact = -Infinity;
  ship.last.respawn = ship.last.headway = ship.last.rightWay = ship.last.inOrder = time;
  world.events.push({ type: 'respawn', ship: ship.index });
}

function placeToResume(ship: Ship, course: Course): number {
  const checkpoint = nextCheckpointAlong(ship, course);
  const hasFallen = course.mode === 'surface' && ship.hoverHeight === null;
  // Otherwise walls and respawns alone would take a ship round.
  const losesStretch = ship.safeAlong > checkpoint || (ship.isWrecked && !hasFallen);
  const along =
    (losesStretch ? Math.min(lastCheckpointAlong(ship, course), ship.safeAlong) : ship.safeAlong) - SETBACK;
  if (course.mode === 'space') return along;
  const { gap, path } = course;
  const intoJump = wrap(along - (gap.from - JUMP_RUN_UP), path.length);
  return intoJump <= JUMP_RUN_UP + gap.to - gap.from + 1 ? along - intoJump : along;
}
