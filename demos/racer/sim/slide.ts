// Moves a ship through a step, so that it slides along what it meets and never passes through.
import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { Hit } from 'scengine-ts';
import { easing } from '../maths/scalar.js';
import { flattened, type Vec3 } from '../maths/vector.js';
import { strike } from './shields.js';
import { SHIP_RADIUS, type Ship } from './ship.js';
import { STEP } from './step.js';
import type { World } from './world.js';

const MOST_CONTACTS = 4;
/** In metres. A ship stops this far short, so that its next sweep starts free. */
const SKIN = 0.02;
/** The share of speed that is lost head on. A glancing blow loses less, by the sine of its angle. */
const HEAD_ON_LOSS = 0.62;
/** The share of the closing speed that comes back, up to a limit in metres a second. */
const REBOUND = { share: 0.25, most: 7 };
/** Closing speeds, in metres a second: for a hit of full force, and for one that takes a whole shield. */
const FULL_FORCE = 60;
const FATAL = 420;
/** For this many seconds after a contact, the nose is turned away at this rate. */
const DEFLECTION = { seconds: 0.25, rate: 11 };
/** A ship whose stick has not moved for so many seconds, and is not held away, digs into what it meets, and takes so many times the damage. */
const UNSTEERED = { seconds: 1.5, damage: 3 };
/** For ramming a small rock. */
const RAM = { speedKept: 0.8, force: 0.5, damage: 0.1 };

/** Where the ship ends up, starting from `position`. It changes the ship's velocity and shield. */
export function slide(ship: Ship, position: Vec3, world: World): Vec3 {
  let seconds = STEP;
  for (let contact = 0; contact < MOST_CONTACTS; contact++) {
    const { speed, velocity } = ship;
    if (speed < 1e-6) break;
    const hit = world.obstacles.sweep(position, velocity, SHIP_RADIUS, speed * seconds);
    if (!hit) return vec3.scaleAndAdd([], position, velocity, seconds);
    position = vec3.scaleAndAdd([], position, velocity, hit.distance / speed);
    seconds = Math.max(seconds - hit.distance / speed, 0);
    if (world.obstacles.shatter(hit.mesh, world.events)) {
      ship.velocity = vec3.scale([], velocity, RAM.speedKept);
      strike(ship, { point: hit.point, force: RAM.force, damage: RAM.damage }, world);
    } else {
      const overlap = SHIP_RADIUS + SKIN - vec3.distance(position, hit.point);
      position = vec3.scaleAndAdd([], position, hit.normal, overlap);
      glance(ship, hit, world);
    }
  }
  return position;
}

/** A nose after one step of being turned out of what the ship has just struck. */
export function deflected(ship: Ship, nose: Vec3, time: number): Vec3 {
  if (time - ship.last.contact > DEFLECTION.seconds) return nose;
  const into = -vec3.dot(nose, ship.contactNormal);
  if (into <= 0) return nose;
  const share = easing(DEFLECTION.rate, STEP);
  return vec3.normalize([], vec3.lerp([], nose, vec3.normalize([], ship.velocity), share));
}

function glance(ship: Ship, { normal, point }: Hit, world: World): void {
  const { speed, velocity } = ship;
  const closing = -vec3.dot(velocity, normal);
  if (closing <= 0) return;
  const onward = vec3.scale([], wayOn(ship, normal, world), speed - HEAD_ON_LOSS * closing);
  ship.velocity = vec3.scaleAndAdd([], onward, normal, Math.min(REBOUND.share * closing, REBOUND.most));
  ship.contactNormal = normal;
  ship.last.contact = world.time;
  const isTurningAway = ship.controls.steer * vec3.dot(normal, ship.frame.right) > 0.3;
  const isSteered = isTurningAway || world.time - ship.last.steering < UNSTEERED.seconds;
  const harm = isSteered ? 1 : UNSTEERED.damage;
  strike(ship, { point, force: closing / FULL_FORCE, damage: (harm * closing) / FATAL }, world);
}

/** The way along a surface. A ship that meets it squarely is sent on with the race, rather than stopped. */
function wayOn({ velocity, speed, frame }: Ship, normal: Vec3, { course }: World): Vec3 {
  const sliding = flattened(velocity, normal);
  const forward = flattened(frame.forward, normal);
  if (course.mode === 'space')
    return vec3.normalize(
      [],
      vec3.length(sliding) > 0.2 * speed ? sliding : vec3.scaleAndAdd([], sliding, forward, 0.3 * speed),
    );
  const isSquare = Math.abs(vec3.dot(sliding, forward)) < 0.4 * speed;
  return vec3.normalize([], isSquare ? forward : sliding);
}
