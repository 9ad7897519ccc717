import { AnimationPlayer, cylinder, Mesh, Node, type AnimationLayer, type Model } from 'scengine-ts';
import { GLOW, PAINT } from '../common/kit.js';
import { CYAN, NAVY, ORANGE } from '../common/palette.js';
import type { Intent } from './input.js';
import { heightAt } from './land.js';
import type { Physics } from './physics.js';
import { turned } from './sculpt.js';

/** In metres a second. */
const [WALK, RUN, JUMP] = [1.2, 5.2, 6];
const GRAVITY = 18;
/** It wades no deeper than this, in metres. */
const DEEPEST = -0.6;

/** The robot, whose model faces +Z. */
export class Hero extends Node {
  readonly muzzle: Node;
  /** Called as a foot lands on the ground. */
  onStep = (_foot: Node): void => {};
  readonly #physics: Physics;
  readonly #player: AnimationPlayer;
  readonly #arms: AnimationLayer;
  readonly #velocity = [0, 0, 0];
  #heading = 0;
  #isGrounded = false;

  constructor(robot: Model, physics: Physics) {
    super();
    this.#physics = physics;
    this.add(robot).traverse((node) => {
      if (node instanceof Mesh)
        Object.assign(node, { receiveDecals: false, tint: node.name === 'paint' ? ORANGE : '#fff' });
    });
    const hand = robot.find('right forearm')!;
    hand.add(
      new Mesh(cylinder({ radius: 0.05, height: 0.24 }), PAINT, {
        position: [0, -0.24, 0],
        tint: NAVY,
        receiveDecals: false,
      }),
    );
    this.muzzle = hand.add(
      new Mesh(cylinder({ radius: 0.035, height: 0.04 }), GLOW, { position: [0, -0.37, 0], tint: CYAN }),
    );

    for (const clip of robot.animations.filter(({ name }) => name === 'Walk' || name === 'Run')) {
      clip.events = [
        { name: 'right foot', time: 0.25 * clip.duration },
        { name: 'left foot', time: 0.75 * clip.duration },
      ];
    }
    this.#player = new AnimationPlayer(robot).on(
      'event',
      ({ name }) => this.#isGrounded && this.onStep(robot.find(name)!),
    );
    this.#arms = this.#player.layer();
  }

  /** About +Y. At 0 it faces +Z. */
  get heading(): number {
    return this.#heading;
  }

  startAt(position: readonly number[], heading: number): void {
    this.#velocity.fill(0);
    this.#heading = heading;
    this.setPosition(position);
  }

  /** `cameraHeading` says which way is ahead. With an `aim`, it faces that point and holds its arms out. */
  update(
    { move: [right, ahead], jumps }: Intent,
    cameraHeading: number,
    aim: readonly number[] | null,
    delta: number,
  ): void {
    const velocity = this.#velocity;
    const [sine, cosine] = [Math.sin(cameraHeading), Math.cos(cameraHeading)];
    const easing = 1 - Math.exp(-7 * delta);
    velocity[0] += easing * (RUN * (right * cosine - ahead * sine) - velocity[0]);
    velocity[2] += easing * (RUN * (-right * sine - ahead * cosine) - velocity[2]);
    velocity[1] = this.#isGrounded && velocity[1] <= 0 ? (jumps ? JUMP : -1) : velocity[1] - GRAVITY * delta;

    const from = this.position;
    const step = velocity.map((speed) => speed * delta);
    const bedAhead = heightAt(from[0] + step[0], from[2] + step[2]);
    // From the pier it may fall in, and can then still wade back.
    if (from[1] < 0 && bedAhead < Math.min(DEEPEST, heightAt(from[0], from[2]))) step[0] = step[2] = 0;
    const { feet, isGrounded } = this.#physics.walk(from, step);
    this.#isGrounded = isGrounded;

    const speed = Math.hypot(velocity[0], velocity[2]);
    if (aim || speed > 0.3) {
      const turn =
        (aim ? Math.atan2(aim[0] - feet[0], aim[2] - feet[2]) : Math.atan2(velocity[0], velocity[2])) -
        this.#heading;
      this.#heading += Math.atan2(Math.sin(turn), Math.cos(turn)) * (1 - Math.exp(-16 * delta));
    }
    this.setPosition(feet).setRotation(turned(this.#heading));
    this.#animate(speed, !!aim, delta);
  }

  #animate(speed: number, isAiming: boolean, delta: number): void {
    const moving = Math.min(speed / WALK, 1);
    const running = Math.min(Math.max((speed - WALK) / (RUN - WALK), 0), 1);
    this.#player.blend(
      { Idle: 1 - moving, Walk: moving - running, Run: running },
      { speed: this.#isGrounded ? 1 : 0.2 },
    );
    if (isAiming) this.#arms.play('Aim', { fade: 0.08 });
    else this.#arms.stop({ fade: 0.3 });
    this.#player.update(delta);
  }
}
