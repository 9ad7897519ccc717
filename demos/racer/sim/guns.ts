import * as vec3 from 'gl-matrix/esm/vec3.js';
import { clamp } from '../maths/scalar.js';
import { directionBetween, type Vec3 } from '../maths/vector.js';
import { addEnergy, REWARD } from './boost.js';
import { SHOT_SECONDS, SHOT_SPEED } from './lead.js';
import { strike } from './shields.js';
import type { Ship } from './ship.js';
import type { ShotState } from './state.js';
import { STEP } from './step.js';
import type { World } from './world.js';

/** In seconds. */
const RELOAD = 0.14;
/** In metres. A ship is a little easier to shoot than to bump. */
const TARGET_RADIUS = 3.6;
const MUZZLE = 3;
const HIT = { force: 0.25, damage: 0.045, speedKept: 0.975 };

interface Shot extends ShotState {
  position: Vec3;
  previous: Vec3;
  velocity: Vec3;
  owner: Ship;
  firedAt: number;
}

/** Every shot in flight. */
export class Guns {
  shots: Shot[] = [];

  /** Call it once the ships have moved. */
  step(world: World): void {
    this.shots = this.shots.filter((shot) => world.time - shot.firedAt < SHOT_SECONDS && carry(shot, world));
    for (const ship of world.ships) {
      if (ship.controls.fire && !ship.isWrecked && world.time - ship.last.shot >= RELOAD)
        this.#fire(ship, world);
    }
  }

  #fire(owner: Ship, { time, events }: World): void {
    const { lead, pose, team } = owner;
    const way = lead?.isOnTarget ? directionBetween(pose.position, lead.point) : owner.nose;
    const position = vec3.scaleAndAdd([], pose.position, way, MUZZLE);
    const velocity = vec3.scaleAndAdd([], owner.velocity, way, SHOT_SPEED);
    this.shots.push({ position, previous: position, velocity, team, owner, firedAt: time });
    owner.last.shot = time;
    events.push({ type: 'shot', ship: owner.index });
  }
}

/** Moves a shot, and says whether it flies on. */
function carry(shot: Shot, world: World): boolean {
  shot.previous = shot.position;
  shot.position = vec3.scaleAndAdd([], shot.previous, shot.velocity, STEP);
  const hit = world.obstacles.ray(shot.previous, shot.velocity, vec3.length(shot.velocity) * STEP);
  if (hit) {
    world.events.push({ type: 'impact', point: hit.point });
    if (world.obstacles.shatter(hit.mesh, world.events)) addEnergy(shot.owner, REWARD.rock);
    return false;
  }
  const victim = world.ships.find((ship) => ship !== shot.owner && !ship.isWrecked && meets(shot, ship));
  if (!victim) return true;
  const { position } = victim.pose;
  const point = vec3.scaleAndAdd([], position, vec3.normalize([], shot.velocity), -MUZZLE);
  victim.velocity = vec3.scale([], victim.velocity, HIT.speedKept);
  world.events.push({ type: 'impact', point });
  strike(victim, { point, force: HIT.force, damage: HIT.damage }, world);
  return false;
}

/** Both move during the step, so this follows the shot as the ship sees it. */
function meets(shot: Shot, ship: Ship): boolean {
  const start = vec3.subtract([], shot.previous, ship.previous.position);
  const travel = vec3.subtract([], vec3.subtract([], shot.position, ship.pose.position), start);
  const nearest = clamp(-vec3.dot(start, travel) / vec3.dot(travel, travel));
  return vec3.length(vec3.scaleAndAdd([], start, travel, nearest)) < TARGET_RADIUS;
}
