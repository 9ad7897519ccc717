// A step of a ship in space.
import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { facing } from '../maths/rotation.js';
import { UP, type Vec3 } from '../maths/vector.js';
import { driven, turnRate, yawRate } from './handling.js';
import type { Ship } from './ship.js';
import { deflected, slide } from './slide.js';
import { STEP } from './step.js';
import type { World } from './world.js';

/** How fast the wings come level. */
const LEVELLING = 2.2;
/** In metres from the path. Within this, a ship is on the course. */
const NEAR_PATH = 70;

export function fly(ship: Ship, world: World): void {
  const { controls, handling, speed, nose: lastNose } = ship;
  const up = vec3.transformQuat([], UP, ship.pose.rotation);
  const right = vec3.cross([], lastNose, up);
  const yawed = vec3.scaleAndAdd([], lastNose, right, yawRate(handling, controls, speed) * STEP);
  const pitched = vec3.scaleAndAdd([], yawed, up, controls.pitch * turnRate(handling, speed) * STEP);
  const nose = deflected(ship, vec3.normalize([], pitched), world.time);

  ship.velocity = driven(handling, ship, ship.velocity, nose);
  ship.pose = {
    position: slide(ship, ship.pose.position, world),
    rotation: facing(nose, levelled(up, nose)),
  };
  ship.locate();
  if (Math.hypot(ship.across, ship.above) < NEAR_PATH) ship.safeAlong = ship.along;
}

/** Rolls towards level. It fades as the nose nears the vertical, where level has no meaning, so loops work. */
function levelled(up: Vec3, nose: Vec3): Vec3 {
  const roll = Math.atan2(vec3.dot(vec3.cross([], nose, up), UP), vec3.dot(up, UP));
  const turn = quat.setAxisAngle([], nose, roll * (1 - nose[1] ** 2) * LEVELLING * STEP);
  return vec3.transformQuat([], up, turn);
}
