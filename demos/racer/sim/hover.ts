// A step of a ship on a surface course: held over the road, or in the air over the jump.
import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { facing } from '../maths/rotation.js';
import { easing } from '../maths/scalar.js';
import { flattened, UP, type Vec3 } from '../maths/vector.js';
import { driven, yawRate } from './handling.js';
import { wreck } from './shields.js';
import type { Ship } from './ship.js';
import { deflected, slide } from './slide.js';
import { STEP } from './step.js';
import type { World } from './world.js';

/** In metres. */
export const HOVER_HEIGHT = 1.3;
const LOWEST = 0.6;
/** The road is looked for from this far above the ship, so that a jump that is only just short still lands. */
const HEADROOM = 2;
const ROAD_REACH = 4;
const FATAL_DROP = 14;
/** In metres a second squared. It is strong, to keep a jump short enough to aim. */
const GRAVITY = 32;
const SPRING = { stiffness: 200, damping: 20 };
/** The share of its speed that a ship gains a second for each unit of slope downhill. */
const SLOPE_PULL = 0.25;
const AIR_TRACTION = 0.45;
/** How fast the ship's belly turns to the road, or to its arc. */
const TILT_RATE = { road: 16, air: 3 };

export function hover(ship: Ship, world: World): void {
  const { handling } = ship;
  const isFlying = ship.hoverHeight === null;
  const floor = isFlying ? UP : ship.frame.up;
  const yaw = quat.setAxisAngle([], floor, -yawRate(handling, ship.controls, ship.speed) * STEP);
  const turned = vec3.transformQuat([], ship.nose, yaw);
  // A wall would otherwise undo the turn of a pilot who is going the wrong way and trying to come round.
  const nose = vec3.dot(ship.velocity, ship.frame.forward) > 0 ? deflected(ship, turned, world.time) : turned;
  const heading = vec3.normalize([], flattened(nose, floor));

  const rise = vec3.dot(ship.velocity, floor) - (isFlying ? GRAVITY * STEP : 0);
  const level = driven(handling, ship, flattened(ship.velocity, floor), heading, isFlying ? AIR_TRACTION : 1);
  const onward = vec3.scale([], level, 1 - SLOPE_PULL * heading[1] * STEP);
  ship.velocity = vec3.scaleAndAdd(onward, onward, floor, rise);

  const { rotation } = ship.pose;
  ship.pose = { position: slide(ship, ship.pose.position, world), rotation };
  ship.locate();
  if (ship.isWrecked) return;
  const position = meetRoad(ship, floor, world);
  const up = tilted(ship, vec3.transformQuat([], UP, rotation));
  ship.pose = { position, rotation: facing(flattened(nose, up), up) };

  if (ship.hoverHeight !== null) ship.safeAlong = ship.along;
  else if (ship.above < -FATAL_DROP) wreck(ship, world);
}

/** Lands the ship, holds it over the road, or lets it go. Gives its position, which is never in the road. */
function meetRoad(ship: Ship, lastFloor: Vec3, world: World): Vec3 {
  const { position } = ship.pose;
  const { up } = ship.frame;
  const lastHeight = ship.hoverHeight;
  const reach = HEADROOM + (lastHeight === null ? HOVER_HEIGHT : ROAD_REACH);
  const overhead = vec3.scaleAndAdd([], position, up, HEADROOM);
  const hit = world.obstacles.road(overhead, vec3.negate([], up), reach);
  if (!hit) {
    ship.hoverHeight = null;
    return position;
  }
  if (lastHeight === null) world.events.push({ type: 'land', ship: ship.index });

  // The velocity bends with the road, so that neither a crest nor a bank throws the ship.
  const floor = lastHeight === null ? up : lastFloor;
  const level = flattened(ship.velocity, floor);
  const bent = vec3.scale([], vec3.normalize([], flattened(level, up)), vec3.length(level));

  const found = hit.distance - HEADROOM;
  const height = Math.max(found, LOWEST);
  const climb = (height - (lastHeight ?? height)) / STEP;
  const push = SPRING.stiffness * (HOVER_HEIGHT - height) - SPRING.damping * climb;
  const rise = vec3.dot(ship.velocity, floor) + push * STEP;
  ship.velocity = vec3.scaleAndAdd([], bent, up, found < LOWEST ? Math.max(rise, 0) : rise);
  ship.hoverHeight = height;
  return vec3.scaleAndAdd([], position, up, height - found);
}

function tilted({ hoverHeight, frame, velocity }: Ship, up: Vec3): Vec3 {
  if (hoverHeight !== null)
    return vec3.normalize([], vec3.lerp([], up, frame.up, easing(TILT_RATE.road, STEP)));
  const overArc = vec3.normalize([], vec3.cross([], vec3.cross([], velocity, UP), velocity));
  return vec3.normalize([], vec3.lerp([], up, vec3.lerp([], overArc, UP, 0.4), easing(TILT_RATE.air, STEP)));
}
