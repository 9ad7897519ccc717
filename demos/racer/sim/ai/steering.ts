import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { Course } from '../../courses/course.js';
import { clamp } from '../../maths/scalar.js';
import { gripOf, turnRate } from '../handling.js';
import type { Ship } from '../ship.js';
import type { Controls } from '../state.js';

/** In metres from the path. */
export interface Lane {
  across: number;
  above: number;
}

type Steering = Pick<Controls, 'steer' | 'pitch' | 'brakeLeft' | 'brakeRight'>;

/** Rates at which a pilot closes an error: of the nose's angle, and of the ship's lane. */
const GAIN = { nose: 6, lane: 1.7 };
/** In radians from the path. */
const STEEPEST_APPROACH = 0.3;
/** As a share of a gate's radius. */
const KEYED_LANE = 0.55;
/** In seconds, for the controls to follow. */
const HAND_LAG = 0.03;

/** What brings a ship into a lane and holds it there, using at most `braking` of an air brake. */
export function steerInto(lane: Lane, ship: Ship, course: Course, braking: number): Steering {
  const { handling, speed, frame } = ship;
  // The nose lags the stick and the velocity lags the nose, so it points where the path will by then.
  const lag = HAND_LAG + 1 / GAIN.nose + 1 / gripOf(handling, ship.controls);
  const approach = (error: number): number =>
    clamp((GAIN.lane * error) / (speed + 10), -STEEPEST_APPROACH, STEEPEST_APPROACH);
  const { forward } = course.path.frameAt(ship.along + speed * lag);
  const sideways = vec3.scaleAndAdd([], forward, frame.right, approach(lane.across - ship.across));
  const aim = vec3.scaleAndAdd([], sideways, frame.up, approach(lane.above - ship.above));
  const [x, y, z] = vec3.transformQuat([], aim, quat.conjugate([], ship.pose.rotation));

  const lock = turnRate(handling, speed);
  const yaw = GAIN.nose * Math.atan2(x, -z);
  const brake = clamp((Math.abs(yaw) - lock) / handling.brakeTurn, 0, braking);
  return {
    steer: clamp(yaw / lock, -1, 1),
    pitch: course.mode === 'space' ? clamp((GAIN.nose * Math.atan2(y, Math.hypot(x, z))) / lock, -1, 1) : 0,
    brakeLeft: yaw < 0 ? brake : 0,
    brakeRight: yaw > 0 ? brake : 0,
  };
}

/**
 * A key has only two positions, and up is the throttle on a road, where players learn to hold it. So in space it takes a ship to
 * the top or the bottom of the gates and keeps it there, where a stick would fly a loop.
 */
export function keptToLane(controls: Controls, ship: Ship, course: Course): Controls {
  if (!controls.isPitchKeyed || course.mode !== 'space') return controls;
  const above = Math.sign(controls.pitch) * KEYED_LANE * course.gateRadius;
  return { ...controls, pitch: steerInto({ across: ship.across, above }, ship, course, 0).pitch };
}
