import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { Course } from '../courses/course.js';
import type { Frame, Path } from '../courses/path.js';
import { facing } from '../maths/rotation.js';
import { clamp } from '../maths/scalar.js';
import { FORWARD, ZERO, type Vec3 } from '../maths/vector.js';
import { IDLE } from './controls.js';
import { handlingOf, type Handling } from './handling.js';
import type { Craft, Pose, ShipState } from './state.js';

/** In metres, of the ball that stands for a ship in collisions. */
export const SHIP_RADIUS = 2.7;
/** In metres a step. It is more than any ship flies, and keeps the place of a ship far off the path from jumping. */
const FASTEST_TRACKING = 4;

/** A place measured from the path, in metres. */
export interface Place {
  along: number;
  across: number;
  above: number;
}

/** All that is known of one ship. The rules that change it are in the files around. */
export class Ship implements ShipState, Place {
  pose!: Pose;
  previous!: Pose;
  velocity = ZERO;
  controls = IDLE;
  boost = 0;
  energy = 0.5;
  shield = 1;
  isWrecked = false;
  isWrongWay = false;
  hasMissedCheckpoint = false;
  nextCheckpoint = 0;
  readonly splits: number[] = [];
  readonly lapTimes: number[] = [];
  rank = 1;
  finishTime: number | null = null;
  isRetired = false;
  lead: ShipState['lead'] = null;

  /** Counted on over the laps, and below 0 on the grid. */
  along = 0;
  across = 0;
  above = 0;
  /** The path's frame at `along`. */
  frame!: Frame;
  /** The last `along` at which it was properly on the course. */
  safeAlong = 0;
  /** Where it was when it last made headway. */
  landmark = ZERO;
  /** How often it has crossed the line in order, which goes on after the finish. */
  lap = 0;
  /** Over the road, or `null` in the air. */
  hoverHeight: number | null = null;
  /** The way out of what it last struck. */
  contactNormal = ZERO;
  /** The rival that `lead` is for. */
  target: Ship | null = null;
  isBurningEnergy = false;

  /** The race's time when each of these last happened. */
  readonly last = {
    lapStart: 0,
    headway: 0,
    steering: 0,
    rightWay: 0,
    inOrder: 0,
    contact: -Infinity,
    damage: -Infinity,
    hitEvent: -Infinity,
    pad: -Infinity,
    shot: -Infinity,
    wreck: -Infinity,
    respawn: -Infinity,
  };

  readonly handling: Handling;
  readonly #path: Path;

  constructor(
    readonly index: number,
    readonly team: number,
    readonly craft: Craft,
    { path, mode }: Course,
    place: Place,
  ) {
    this.handling = handlingOf(craft, mode);
    this.#path = path;
    this.putAt(place, 0);
  }

  get speed(): number {
    return vec3.length(this.velocity);
  }

  get nose(): Vec3 {
    return vec3.transformQuat([], FORWARD, this.pose.rotation);
  }

  /** Sets it down, facing along the path. */
  putAt({ along, across, above }: Place, speed: number): void {
    this.frame = this.#path.frameAt(along);
    this.along = this.safeAlong = along;
    this.across = across;
    this.above = this.hoverHeight = above;
    this.pose = this.previous = {
      position: this.#path.pointAt(along, across, above),
      rotation: facing(this.frame.forward, this.frame.up),
    };
    this.velocity = vec3.scale([], this.frame.forward, speed);
  }

  /** Brings its place on the path up to date with its pose. */
  locate(): void {
    const { position } = this.pose;
    const ahead = vec3.dot(vec3.subtract([], position, this.frame.position), this.frame.forward);
    this.along += clamp(ahead, -FASTEST_TRACKING, FASTEST_TRACKING);
    this.frame = this.#path.frameAt(this.along);
    const offset = vec3.subtract([], position, this.frame.position);
    this.across = vec3.dot(offset, this.frame.right);
    this.above = vec3.dot(offset, this.frame.up);
  }
}
