import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { facing, type Quat } from '../maths/rotation.js';
import { clamp, lerp, range, wrap } from '../maths/scalar.js';
import { directionBetween, UP, type Vec3 } from '../maths/vector.js';
import { sampleLoop } from './spline.js';

/** In metres. */
const SPACING = 2;
const BANK_SMOOTHING = 60;
/** In radians. */
const STEEPEST_BANK = 0.5;

/** A place on a path, with the axes of something that travels along it. */
export interface Frame {
  position: Vec3;
  forward: Vec3;
  right: Vec3;
  up: Vec3;
  /** Radians of turn for each metre, positive to the right. */
  curvature: number;
}

interface PathOptions {
  /** Radians of bank for each unit of curvature. */
  banking?: number;
  /** Metres to raise the path by at a distance, for what is too sudden for the controls. */
  lift?: (along: number) => number;
}

/** A closed, banked line. A place on it is the distance `along` it from the start, and may be any number of laps. */
export class Path {
  readonly length: number;
  readonly #frames: Frame[];
  readonly #spacing: number;

  constructor(controls: readonly Vec3[], { banking = 0, lift = (): number => 0 }: PathOptions = {}) {
    const level = sampleLoop(controls, SPACING);
    this.#spacing = vec3.distance(level[0], level[1]);
    this.length = this.#spacing * level.length;
    const points = level.map((point, i) => vec3.scaleAndAdd([], point, UP, lift(i * this.#spacing)));
    const forwards = points.map((_, i) => directionBetween(around(points, i - 1), around(points, i + 1)));
    const curvatures = forwards.map((forward, i) => {
      const turn = vec3.subtract([], around(forwards, i + 1), around(forwards, i - 1));
      return vec3.dot(turn, vec3.normalize([], vec3.cross([], forward, UP))) / (2 * this.#spacing);
    });
    const banks = smoothed(curvatures).map((k) => STEEPEST_BANK * Math.tanh((banking * k) / STEEPEST_BANK));
    this.#frames = forwards.map((forward, i) => {
      const unbanked = vec3.normalize([], vec3.cross([], forward, UP));
      const right = vec3.transformQuat([], unbanked, quat.setAxisAngle([], forward, banks[i]));
      const up = vec3.cross([], right, forward);
      return { position: points[i], forward, right, up, curvature: curvatures[i] };
    });
  }

  frameAt(along: number): Frame {
    const place = along / this.#spacing;
    const before = around(this.#frames, Math.floor(place));
    const after = around(this.#frames, Math.floor(place) + 1);
    const share = place - Math.floor(place);
    return {
      position: vec3.lerp([], before.position, after.position, share),
      forward: vec3.normalize([], vec3.lerp([], before.forward, after.forward, share)),
      right: vec3.normalize([], vec3.lerp([], before.right, after.right, share)),
      up: vec3.normalize([], vec3.lerp([], before.up, after.up, share)),
      curvature: lerp(before.curvature, after.curvature, share),
    };
  }

  pointAt(along: number, across = 0, above = 0): Vec3 {
    const { position, right, up } = this.frameAt(along);
    return vec3.scaleAndAdd([], vec3.scaleAndAdd([], position, right, across), up, above);
  }

  rotationAt(along: number): Quat {
    const { forward, up } = this.frameAt(along);
    return facing(forward, up);
  }

  /**
   * The place on the path beside a point, searched for from a nearby earlier place. It does not wrap at the
   * end of a lap.
   */
  follow(point: Vec3, along: number): number {
    for (let step = 0; step < 4; step++) {
      const { position, forward } = this.frameAt(along);
      along += clamp(vec3.dot(vec3.subtract([], point, position), forward), -20, 20);
    }
    return along;
  }

  /** The place nearest to a point, within the first lap. This searches the whole path. */
  nearest(point: Vec3): number {
    let best = 0;
    let least = Infinity;
    for (let i = 0; i < this.#frames.length; i += 8) {
      const gap = vec3.distance(point, this.#frames[i].position);
      if (gap < least) [best, least] = [i, gap];
    }
    return wrap(this.follow(point, best * this.#spacing), this.length);
  }
}

function around<T>(items: readonly T[], index: number): T {
  return items[wrap(index, items.length)];
}

function smoothed(values: number[]): number[] {
  const reach = BANK_SMOOTHING / SPACING;
  const offsets = range(-reach, reach + 1);
  return values.map((_, i) =>
    offsets.reduce((sum, k) => sum + (around(values, i + k) * (reach - Math.abs(k))) / reach ** 2, 0),
  );
}
