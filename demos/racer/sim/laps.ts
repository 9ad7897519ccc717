// Checkpoints, laps, and the warnings that go with them.
import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { Course } from '../courses/course.js';
import type { Frame } from '../courses/path.js';
import { addEnergy, REWARD } from './boost.js';
import { SHIP_RADIUS, type Ship } from './ship.js';
import { LAPS } from './state.js';
import { STEP } from './step.js';
import type { World } from './world.js';

/** In metres past a checkpoint. */
const MISSED_BY = 25;
/** In seconds, so that a spin does not raise the warning. */
const WRONG_WAY_DELAY = 0.6;

/** The `along` of the checkpoint that a ship must cross next. */
export function nextCheckpointAlong(ship: Ship, { path, checkpoints }: Course): number {
  return ship.lap * path.length + checkpoints[ship.nextCheckpoint];
}

/** That of the last one that it has crossed, or of the start. */
export function lastCheckpointAlong(ship: Ship, { path, checkpoints }: Course): number {
  return ship.lap * path.length + (checkpoints[ship.nextCheckpoint - 1] ?? 0);
}

export class Marshal {
  readonly #gates: Frame[];
  readonly #radius: number;

  constructor(course: Course) {
    this.#gates = course.checkpoints.map((along) => course.path.frameAt(along));
    this.#radius = course.mode === 'space' ? course.gateRadius + SHIP_RADIUS : 2 * course.halfWidth;
  }

  /** Judges the move that a ship has just made. */
  watch(ship: Ship, world: World): void {
    const share = this.#crossing(ship);
    if (share !== null) this.#pass(ship, world.time - (1 - share) * STEP, world);

    ship.hasMissedCheckpoint = ship.along > nextCheckpointAlong(ship, world.course) + MISSED_BY;
    if (!ship.hasMissedCheckpoint) ship.last.inOrder = world.time;
    if (ship.hasMissedCheckpoint || !this.#facesBack(ship, world.course)) ship.last.rightWay = world.time;
    ship.isWrongWay = world.time - ship.last.rightWay > WRONG_WAY_DELAY;
  }

  /** How far through the step the ship went forwards through its next gate, if it did. */
  #crossing({ previous, pose, nextCheckpoint }: Ship): number | null {
    const { position, forward } = this.#gates[nextCheckpoint];
    const after = vec3.dot(vec3.subtract([], pose.position, position), forward);
    if (after < 0) return null;
    const before = vec3.dot(vec3.subtract([], previous.position, position), forward);
    if (before >= 0) return null;
    const share = before / (before - after);
    const crossing = vec3.lerp([], previous.position, pose.position, share);
    return vec3.distance(crossing, position) <= this.#radius ? share : null;
  }

  #pass(ship: Ship, time: number, { course, events }: World): void {
    // A ship that has roamed may have lost its place on the path, and here it is known again.
    ship.along = nextCheckpointAlong(ship, course);
    ship.frame = this.#gates[ship.nextCheckpoint];
    ship.nextCheckpoint = (ship.nextCheckpoint + 1) % this.#gates.length;
    const isLine = ship.nextCheckpoint === 0;
    if (isLine) ship.lap++;
    if (course.mode === 'space') addEnergy(ship, REWARD.gate);
    if (ship.finishTime !== null || ship.isRetired) return;

    ship.splits.push(time);
    events.push({ type: 'checkpoint', ship: ship.index });
    if (!isLine) return;
    ship.lapTimes.push(time - ship.last.lapStart);
    ship.last.lapStart = time;
    events.push({ type: 'lap', ship: ship.index });
    if (ship.lap < LAPS) return;
    ship.finishTime = time;
    events.push({ type: 'finish', ship: ship.index });
  }

  #facesBack({ nose, frame, pose, nextCheckpoint }: Ship, course: Course): boolean {
    if (vec3.dot(nose, frame.forward) > -0.2) return false;
    // In space, any way that leads to the gate is a right one.
    return (
      course.mode === 'surface' ||
      vec3.dot(nose, vec3.subtract([], this.#gates[nextCheckpoint].position, pose.position)) < 0
    );
  }
}
