import { clamp } from '../maths/scalar.js';
import { dot, length, moved, scale, subtract, unit, type Vec3 } from '../maths/vector.js';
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
    const way = lead?.isOnTarget ? unit(subtract(lead.point, pose.position)) : owner.nose;
    const position = moved(pose.position, way, MUZZLE);
    const velocity = moved(owner.velocity, way, SHOT_SPEED);
    this.shots.push({ position, previous: position, velocity, team, owner, firedAt: time });
    owner.last.shot = time;
    events.push({ type: 'shot', ship: owner.index });
  }
}

/** Moves a shot, and says whether it flies on. */
function carry(shot: Shot, world: World): boolean {
  shot.previous = shot.position;
  shot.position = moved(shot.previous, shot.velocity, STEP);
  const hit = world.obstacles.ray(shot.previous, shot.velocity, length(shot.velocity) * STEP);
  if (hit) {
    world.events.push({ type: 'impact', point: hit.point });
    if (world.obstacles.shatter(hit.mesh, world.events)) addEnergy(shot.owner, REWARD.rock);
    return false;
  }
  const victim = world.ships.find((ship) => ship !== shot.owner && !ship.isWrecked && meets(shot, ship));
  if (!victim) return true;
  const { position } = victim.pose;
  const point = moved(position, unit(shot.velocity), -MUZZLE);
  victim.velocity = scale(victim.velocity, HIT.speedKept);
  world.events.push({ type: 'impact', point });
  strike(victim, { point, force: HIT.force, damage: HIT.damage }, world);
  return false;
}

/** Both move during the step, so this follows the shot as the ship sees it. */
function meets(shot: Shot, ship: Ship): boolean {
  const start = subtract(shot.previous, ship.previous.position);
  const travel = subtract(subtract(shot.position, ship.pose.position), start);
  const nearest = clamp(-dot(start, travel) / dot(travel, travel));
  return length(moved(start, travel, nearest)) < TARGET_RADIUS;
}
