import * as vec3 from 'gl-matrix/esm/vec3.js';
import { strike } from './shields.js';
import { SHIP_RADIUS, type Ship } from './ship.js';
import type { World } from './world.js';

const BOUNCE = 0.35;
/** Ships that overlap part at this many metres a second for each metre. */
const PARTING = 5;
/** Closing speeds in metres a second: the least that is felt, one of full force, and one that takes a shield. */
const CLOSING = { felt: 2, fullForce: 60, fatal: 700 };

/** It changes only velocities, so a shove goes through the next sweep and cannot put a ship through a wall. */
export function bumpShips(world: World): void {
  const { ships } = world;
  for (let i = 0; i < ships.length; i++) {
    for (let j = i + 1; j < ships.length; j++) bump(ships[i], ships[j], world);
  }
}

function bump(a: Ship, b: Ship, world: World): void {
  if (a.isWrecked || b.isWrecked) return;
  const between = vec3.subtract([], b.pose.position, a.pose.position);
  const gap = vec3.length(between);
  const overlap = 2 * SHIP_RADIUS - gap;
  if (overlap <= 0) return;
  const normal = gap > 0 ? vec3.scale([], between, 1 / gap) : a.frame.right;
  const closing = vec3.dot(vec3.subtract([], a.velocity, b.velocity), normal);
  const change = closing + Math.max(BOUNCE * closing, PARTING * overlap);
  if (change <= 0) return;
  a.velocity = vec3.scaleAndAdd([], a.velocity, normal, -change / 2);
  b.velocity = vec3.scaleAndAdd([], b.velocity, normal, change / 2);
  if (closing < CLOSING.felt) return;
  const point = vec3.lerp([], a.pose.position, b.pose.position, 0.5);
  const blow = { point, force: closing / CLOSING.fullForce, damage: closing / CLOSING.fatal };
  strike(a, blow, world);
  strike(b, blow, world);
}
