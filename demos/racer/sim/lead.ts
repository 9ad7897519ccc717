// Finds what a ship is nearest to aiming at, and where to point to hit it.
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { directionBetween, type Vec3 } from '../maths/vector.js';
import { LAYER } from './colliders.js';
import type { Ship } from './ship.js';
import type { World } from './world.js';

/** In metres a second, on top of the ship's own velocity. */
export const SHOT_SPEED = 520;
export const SHOT_SECONDS = 0.7;
const RANGE = SHOT_SPEED * SHOT_SECONDS;
/** In radians off the nose: where the marker shows, and where shots are bent onto it. */
const CONE = { marked: 0.26, assisted: 0.06 };
/** In metres from the line of fire. */
const ROCK_SEARCH = 7;
/** A rock's angle counts as this much more, so that rocks do not steal the marker from a rival under fire. */
const ROCK_HANDICAP = CONE.assisted;

/** Where to point a gun at `origin` to hit something that moves at `velocity` relative to it. */
export function leadPoint(origin: Vec3, target: Vec3, velocity: Vec3): Vec3 {
  const offset = vec3.subtract([], target, origin);
  // The time at which the target is as far away as the shot has flown. Shots outrun ships, so there is one.
  const outrun = SHOT_SPEED ** 2 - vec3.dot(velocity, velocity);
  const receding = vec3.dot(offset, velocity);
  const seconds = (receding + Math.sqrt(receding ** 2 + outrun * vec3.dot(offset, offset))) / outrun;
  return vec3.scaleAndAdd([], target, velocity, seconds);
}

export function findLead(ship: Ship, world: World): void {
  const { nose, velocity } = ship;
  const { position } = ship.pose;
  let least = CONE.marked;
  ship.lead = ship.target = null;

  const consider = (centre: Vec3, relative: Vec3, rival: Ship | null): void => {
    const point = leadPoint(position, centre, relative);
    if (vec3.distance(point, position) > RANGE) return;
    const angle = Math.acos(Math.min(vec3.dot(directionBetween(position, point), nose), 1));
    const score = rival ? angle : angle + ROCK_HANDICAP;
    if (score >= least) return;
    least = score;
    ship.lead = { point, isOnTarget: angle < CONE.assisted };
    ship.target = rival;
  };

  for (const rival of world.ships) {
    if (rival !== ship && !rival.isWrecked)
      consider(rival.pose.position, vec3.subtract([], rival.velocity, velocity), rival);
  }
  // The AI keeps to the clear lane, and has no need of rocks.
  if (ship.index >= world.players) return;
  const rock = world.obstacles.sweep(position, nose, ROCK_SEARCH, RANGE, LAYER.fragile)?.mesh;
  if (rock) consider([rock.position[0], rock.position[1], rock.position[2]], vec3.negate([], velocity), null);
}
