import { clamp } from '../maths/scalar.js';
import type { Controls } from './state.js';
import { STEP } from './step.js';

export const IDLE: Controls = Object.freeze({
  throttle: 0,
  steer: 0,
  pitch: 0,
  brakeLeft: 0,
  brakeRight: 0,
  boost: false,
  fire: false,
  respawn: false,
});

/** Full travels a second. A turn builds slowly enough for a tap to be a nudge, and ends almost at once. */
const RATE = { intoTurn: 6, outOfTurn: 14, lever: 9 };

/** One step from the controls that a ship has towards those that its pilot asks for. */
export function followControls(held: Controls, asked: Controls): Controls {
  return {
    throttle: followLever(held.throttle, asked.throttle),
    steer: followStick(held.steer, asked.steer),
    pitch: followStick(held.pitch, asked.pitch),
    brakeLeft: followLever(held.brakeLeft, asked.brakeLeft),
    brakeRight: followLever(held.brakeRight, asked.brakeRight),
    boost: asked.boost,
    fire: asked.fire,
    respawn: asked.respawn,
  };
}

function followLever(held: number, asked: number): number {
  return held + clamp(clamp(asked) - held, -RATE.lever * STEP, RATE.lever * STEP);
}

function followStick(held: number, asked: number): number {
  const change = clamp(asked, -1, 1) - held;
  const most = STEP * (change * held < 0 ? RATE.outOfTurn : RATE.intoTurn);
  return held + clamp(change, -most, most);
}
