import { AnimationPlayer, Node, type Mesh, type Model } from 'scengine-ts';
import { Random } from '../common/random.js';

/** In metres a second. At this speed the feet of the "Walk" clip do not slide. */
const PACE = 0.78;
/** In metres, from one robot to the next. */
const SPACING = 1.3;
/** In seconds. A ring stops to wave once in each round. */
const ROUND = 14;
const GREETING = 5;

const random = new Random(7);

/** A clone with a colour and a player of its own. It still shares its draws with all the others. */
export function cloneRobot(model: Model, tint: string): { node: Model; player: AnimationPlayer } {
  const node = model.clone();
  (node.find('paint') as Mesh).tint = tint;
  return { node, player: new AnimationPlayer(node) };
}

interface RingOptions {
  radius: number;
  tints: string[];
  /** 1 or -1. */
  way: number;
  /** Seconds by which its round is ahead. */
  lead: number;
}

/** Robots that walk in a circle, and now and then turn to the camera and wave. */
export class Ring extends Node {
  readonly #options: RingOptions;
  readonly #robots: { node: Model; player: AnimationPlayer; heading: number }[];
  #angle = random.between(0, 1);

  constructor(model: Model, options: RingOptions) {
    super();
    this.#options = options;
    const length = Math.floor((2 * Math.PI * options.radius) / SPACING);
    this.#robots = Array.from({ length }, () => {
      const robot = cloneRobot(model, random.pick(options.tints));
      this.add(robot.node).setScale(random.between(0.85, 1.1));
      return { ...robot, heading: 0 };
    });
  }

  update(time: number, delta: number, eye: ArrayLike<number>, allWave: boolean): void {
    const { radius, way, lead } = this.#options;
    const isWaving = allWave || (time + lead) % ROUND < GREETING;
    const clip = isWaving ? 'Wave' : 'Walk';
    if (!isWaving) this.#angle += (way * PACE * delta) / radius;
    this.#robots.forEach((robot, i) => {
      const { node, player } = robot;
      const angle = this.#angle + (2 * Math.PI * i) / this.#robots.length;
      const [x, z] = [radius * Math.sin(angle), radius * Math.cos(angle)];
      const wanted = isWaving ? Math.atan2(eye[0] - x, eye[2] - z) : angle + (way * Math.PI) / 2;
      const turn = Math.atan2(Math.sin(wanted - robot.heading), Math.cos(wanted - robot.heading));
      // A still picture has no time in which to turn or fade.
      const isInstant = !player.clip || delta === 0;
      robot.heading += turn * (isInstant ? 1 : 1 - Math.exp(-5 * delta));
      node
        .setPosition([x, 0, z])
        .setRotation([0, Math.sin(robot.heading / 2), 0, Math.cos(robot.heading / 2)]);
      if (player.clip?.name !== clip) {
        player.play(clip, { fade: isInstant ? 0 : 0.4, time: random.between(0, isWaving ? 1.8 : 0.7) });
      }
      player.update(delta);
    });
  }
}
