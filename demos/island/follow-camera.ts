import { PerspectiveCamera, type Scene } from 'scengine-ts';
import { SOLID } from './layers.js';

/** In metres: how far behind it stays, and how far above the feet it looks. */
const DISTANCE = 5.2;
const FOCUS = 1.5;

/** Orbits the hero, and comes closer where a wall or a hill is in the way. */
export class FollowCamera extends PerspectiveCamera {
  /** About +Y. At 0 it looks along -Z. */
  heading = 0;
  #pitch = 0.1;
  #distance = DISTANCE;

  follow(scene: Scene, feet: readonly number[], [right, down]: number[], delta: number): void {
    this.heading -= right;
    this.#pitch = Math.min(Math.max(this.#pitch + down, -0.15), 1.2);
    const level = Math.cos(this.#pitch);
    const back = [level * Math.sin(this.heading), Math.sin(this.#pitch), level * Math.cos(this.heading)];
    const focus = [feet[0], feet[1] + FOCUS, feet[2]];
    const room =
      scene.sweepSphere(focus, back, 0.2, { layers: SOLID, maxDistance: DISTANCE })?.distance ?? DISTANCE;
    this.#distance = Math.max(Math.min(room, this.#distance + 6 * delta), 0.3);
    this.setPosition(focus.map((value, axis) => value + this.#distance * back[axis])).lookAt(focus);
  }
}
