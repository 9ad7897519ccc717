import { clamp } from '../maths/scalar.js';
import { ZERO, type Vec3 } from '../maths/vector.js';
import type { Ship } from './ship.js';
import { STEP } from './step.js';
import type { World } from './world.js';

/** In seconds. */
const SAFE_AFTER_RESPAWN = 2;
const RECOVERY_DELAY = 1.2;
const BETWEEN_SCRAPE_EVENTS = 0.08;
/** In shields a second. */
const RECOVERY = 0.05;
/** A blow with less force than this is a scrape. */
const SCRAPE = 0.1;

interface Blow {
  point: Vec3;
  /** From 0 to 1, as it is seen and heard. */
  force: number;
  /** The share of a full shield that it takes. */
  damage: number;
}

export function strike(ship: Ship, { point, force, damage }: Blow, world: World): void {
  const { time } = world;
  if (ship.isWrecked) return;
  if (force > SCRAPE || time - ship.last.hitEvent >= BETWEEN_SCRAPE_EVENTS) {
    ship.last.hitEvent = time;
    world.events.push({ type: 'hit', ship: ship.index, point, force: clamp(force) });
  }
  if (time - ship.last.respawn < SAFE_AFTER_RESPAWN) return;
  ship.last.damage = time;
  ship.shield -= damage;
  if (ship.shield <= 0) wreck(ship, world);
}

export function wreck(ship: Ship, world: World): void {
  if (ship.isWrecked) return;
  ship.isWrecked = true;
  ship.shield = ship.boost = 0;
  ship.velocity = ZERO;
  ship.lead = ship.target = null;
  ship.last.wreck = world.time;
  world.events.push({ type: 'wreck', ship: ship.index });
}

export function recoverShield(ship: Ship, time: number): void {
  if (time - ship.last.damage > RECOVERY_DELAY) ship.shield = clamp(ship.shield + RECOVERY * STEP);
}
