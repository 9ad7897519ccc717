// How a ship answers its controls, on the road and in space alike.
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { clamp, easing, lerp } from '../maths/scalar.js';
import type { Vec3 } from '../maths/vector.js';
import type { Controls, Craft } from './state.js';
import { STEP } from './step.js';

export interface Handling {
  /** In metres a second. */
  topSpeed: number;
  boostSpeed: number;
  /** In metres a second squared, from rest. */
  thrust: number;
  /** In radians a second at full lock: when still, and from top speed up. */
  slowTurn: number;
  fastTurn: number;
  /** What one air brake adds to that. */
  brakeTurn: number;
  /** The rate at which the velocity swings round to the nose. */
  grip: number;
}

export const HANDLING: Record<'surface' | 'space', Handling> = {
  surface: {
    topSpeed: 110,
    boostSpeed: 150,
    thrust: 46,
    slowTurn: 1.5,
    fastTurn: 0.71,
    brakeTurn: 0.75,
    grip: 7,
  },
  space: {
    topSpeed: 130,
    boostSpeed: 175,
    thrust: 55,
    slowTurn: 1.5,
    fastTurn: 0.9,
    brakeTurn: 0.7,
    grip: 4.5,
  },
};

/** Each craft's speeds, thrust, turning and grip, as multiples of those above. */
const TRAITS: Record<Craft, { speed: number; thrust: number; turn: number; grip: number }> = {
  merlin: { speed: 1, thrust: 1, turn: 1, grip: 1 },
  wren: { speed: 0.98, thrust: 1.3, turn: 1.3, grip: 1.35 },
  swift: { speed: 1.035, thrust: 0.8, turn: 0.88, grip: 0.75 },
};

export function handlingOf(craft: Craft, mode: keyof typeof HANDLING): Handling {
  const { speed, thrust, turn, grip } = TRAITS[craft];
  const usual = HANDLING[mode];
  return {
    topSpeed: speed * usual.topSpeed,
    boostSpeed: speed * usual.boostSpeed,
    thrust: thrust * usual.thrust,
    slowTurn: turn * usual.slowTurn,
    fastTurn: turn * usual.fastTurn,
    brakeTurn: usual.brakeTurn,
    grip: grip * usual.grip,
  };
}

const BOOST_THRUST = 2.6;
/** In metres a second squared. A boost's speed ebbs slowly, so that it can be carried into a corner. */
const OVERSPEED_DRAG = 17;
const STOPPING = 75;
const ROLLING_DRAG = 3;
/** Shares of the speed lost a second. */
const DRAG = { coasting: 0.2, airBrake: 0.07 };
/** The share of grip that is left under one air brake, which lets the tail out. */
const BRAKED_GRIP = 0.7;

/** In radians a second, at full lock. */
export function turnRate({ slowTurn, fastTurn, topSpeed }: Handling, speed: number): number {
  return lerp(slowTurn, fastTurn, clamp(speed / topSpeed));
}

/** In radians a second, to the right. */
export function yawRate(handling: Handling, controls: Controls, speed: number): number {
  const braking = (controls.brakeRight - controls.brakeLeft) * clamp((3 * speed) / handling.topSpeed);
  return controls.steer * turnRate(handling, speed) + braking * handling.brakeTurn;
}

export function gripOf({ grip }: Handling, { brakeLeft, brakeRight }: Controls): number {
  return grip * lerp(1, BRAKED_GRIP, Math.abs(brakeRight - brakeLeft));
}

/** A velocity after one step of thrust, drag and grip. `traction` scales the grip. */
export function driven(
  handling: Handling,
  { controls, boost }: { controls: Controls; boost: number },
  velocity: Vec3,
  nose: Vec3,
  traction = 1,
): Vec3 {
  const speed = vec3.length(velocity);
  const gain = acceleration(handling, controls, boost, speed) * STEP;
  // Thrust is along the nose, so a slow ship goes where it points whatever its grip.
  const swing = easing(gripOf(handling, controls) * traction + handling.thrust / (speed + 1), STEP);
  const way = vec3.normalize([], vec3.lerp([], vec3.normalize([], velocity), nose, swing));
  return vec3.scale(way, way, Math.max(speed + gain, 0));
}

function acceleration(handling: Handling, controls: Controls, boost: number, speed: number): number {
  const stopping = Math.min(controls.brakeLeft, controls.brakeRight);
  const throttle = Math.max(controls.throttle, boost) * (1 - stopping);
  const top = lerp(handling.topSpeed, handling.boostSpeed, boost);
  const push = handling.thrust * lerp(1, BOOST_THRUST, boost) * (1 - (speed / top) ** 2);
  const coasting = ROLLING_DRAG + DRAG.coasting * speed;
  const braking = DRAG.airBrake * speed * Math.abs(controls.brakeRight - controls.brakeLeft);
  return lerp(-coasting, Math.max(push, -OVERSPEED_DRAG), throttle) - braking - STOPPING * stopping;
}
