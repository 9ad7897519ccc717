import * as vec3 from 'gl-matrix/esm/vec3.js';
import { PAD_SIZE, type SurfaceCourse } from '../courses/course.js';
import { clamp, easing, wrap } from '../maths/scalar.js';
import type { Ship } from './ship.js';
import { STEP } from './step.js';
import type { World } from './world.js';

/** Shares of a full tank: per second, and as the reward for each action. */
const ENERGY = { burn: 0.36, recharge: 0.045, toLight: 0.15 };
export const REWARD = { pad: 0.08, gate: 0.04, rock: 0.05 };
/** A pad adds metres a second at once, and then boosts for nothing. */
const PAD = { kick: 14, seconds: 0.8 };
/** In metres. A wing over a pad is enough. */
const WING = 1.6;
const RATE = { lighting: 12, fading: 5 };

export function burnBoost(ship: Ship, time: number): void {
  const isFree = time - ship.last.pad < PAD.seconds;
  // An empty tank must fill a little first, or a held key would make the engine stutter.
  ship.isBurningEnergy = ship.controls.boost && ship.energy > (ship.isBurningEnergy ? 0 : ENERGY.toLight);
  addEnergy(ship, STEP * (ship.isBurningEnergy && !isFree ? -ENERGY.burn : ENERGY.recharge));
  if (isFree || ship.isBurningEnergy) ship.boost += (1 - ship.boost) * easing(RATE.lighting, STEP);
  else ship.boost = ship.boost < 0.01 ? 0 : ship.boost * (1 - easing(RATE.fading, STEP));
}

export function addEnergy(ship: Ship, amount: number): void {
  ship.energy = clamp(ship.energy + amount);
}

export function takePad(ship: Ship, { boostPads, path }: SurfaceCourse, world: World): void {
  if (ship.hoverHeight === null || world.time - ship.last.pad < PAD.seconds) return;
  const along = wrap(ship.along, path.length);
  const isOnPad = boostPads.some(
    (pad) =>
      Math.abs(along - pad.along) < PAD_SIZE.length / 2 &&
      Math.abs(ship.across - pad.across) < PAD_SIZE.width / 2 + WING,
  );
  if (!isOnPad) return;
  ship.last.pad = world.time;
  ship.velocity = vec3.scaleAndAdd(
    [],
    ship.velocity,
    ship.nose,
    clamp(ship.handling.boostSpeed - ship.speed, 0, PAD.kick),
  );
  addEnergy(ship, REWARD.pad);
  world.events.push({ type: 'pad', ship: ship.index });
}
