import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { PerspectiveCamera } from 'scengine-ts';
import { facing, UNTURNED, type Quat } from '../maths/rotation.js';
import { clamp, easing } from '../maths/scalar.js';
import { FORWARD, UP, ZERO, type Vec3 } from '../maths/vector.js';
import type { Pose, RaceState, ShipState } from '../sim/state.js';

/** Where the camera is and what it looks at, in the ship's axes. */
interface Framing {
  eye: Vec3;
  target: Vec3;
}

const ON_THE_ROAD: Framing = { eye: [0, 3, 8.6], target: [0, 1.9, -14] };
/** It looks along the guns, so that the middle of the screen is where shots go. */
const IN_SPACE: Framing = { eye: [0, 2.9, 9.5], target: [0, 0, -300] };
/** Where the countdown starts from. */
const ON_THE_GRID: Framing = { eye: [6, 1.6, 4], target: [0, 0.4, -3] };
/** Behind the menu, which is on the left. */
const DISPLAY: readonly Framing[] = [
  { eye: [-5, 1.8, 7], target: [-2.6, 1.2, -6] },
  { eye: [4.5, 1.6, -7], target: [2.5, 0.6, 3] },
  { eye: [-1, 4.5, 12], target: [-6, 1.5, -12] },
];
/** In seconds. */
const DISPLAY_SHOT = 7;
/** The tangent of half the vertical field of view, at rest on a 16:9 screen. */
const LENS = 0.56;

interface Conditions {
  delta: number;
  aspect: number;
  shock: number;
  isCalm: boolean;
}

/** Follows a ship, a little late in turns, and opens its lens with speed. */
export class ChaseCamera {
  readonly camera = new PerspectiveCamera({ near: 0.5 });
  pose: Pose = { position: ZERO, rotation: UNTURNED };
  #race!: RaceState;
  #heading: Quat | null = null;
  #kick = 0;

  start(race: RaceState): void {
    this.#race = race;
    this.cut();
  }

  /** Jumps to the ship rather than swinging round to it. */
  cut(): void {
    this.#heading = null;
    this.#kick = 0;
  }

  follow(pose: Pose, ship: ShipState, { delta, aspect, shock, isCalm }: Conditions): void {
    const { time, course } = this.#race;
    // A calm camera leaves out most of the roll, which is what makes people queasy.
    const levelling = course.mode === 'space' ? 0 : isCalm ? 0.7 : 0.2;
    const up = vec3.lerp([], vec3.transformQuat([], UP, pose.rotation), UP, levelling);
    const wanted = facing(vec3.transformQuat([], FORWARD, pose.rotation), up);
    const heading = quat.slerp([], this.#heading ?? wanted, wanted, easing(9, delta));
    this.#heading = heading;
    const kick = isCalm ? 0.15 : (0.22 * vec3.length(ship.velocity)) / 110 + 0.26 * ship.boost;
    this.#kick += (kick - this.#kick) * easing(4, delta);

    const { eye, target } = this.#framing(isCalm);
    const tremor: Vec3 = [Math.sin(71 * time), Math.sin(53 * time), 0];
    const zoom = (aspect / (16 / 9)) ** 0.45;
    // A wide, low view, as in split screen, has a longer lens, and must stand back to hold the whole ship.
    const standBack = Math.max(zoom, 1);
    // Closing in as the lens opens keeps the ship the same size, while the world stretches.
    const behind = eye[2] * standBack * (1 - 0.3 * this.#kick);
    const offset = vec3.scaleAndAdd([], [eye[0], eye[1], behind], tremor, isCalm ? 0 : 0.3 * shock);
    this.pose = {
      position: vec3.add([], pose.position, vec3.transformQuat([], offset, heading)),
      rotation: facing(
        vec3.transformQuat([], vec3.subtract([], target, offset), heading),
        vec3.transformQuat([], UP, heading),
      ),
    };
    this.camera.setPosition(this.pose.position).setRotation(this.pose.rotation);
    this.camera.fov = 2 * Math.atan((LENS * (1 + this.#kick)) / zoom);
  }

  #framing(isCalm: boolean): Framing {
    const { time, players, course } = this.#race;
    if (players === 0)
      return DISPLAY[isCalm ? 0 : Math.floor(Math.abs(time) / DISPLAY_SHOT) % DISPLAY.length];
    const racing = course.mode === 'space' ? IN_SPACE : ON_THE_ROAD;
    const early = isCalm ? 0 : clamp((-time - 0.8) / 2.2) ** 2;
    return {
      eye: vec3.lerp([], racing.eye, ON_THE_GRID.eye, early),
      target: vec3.lerp([], racing.target, ON_THE_GRID.target, early),
    };
  }
}
