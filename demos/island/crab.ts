import {
  AnimationClip,
  AnimationPlayer,
  cone,
  icosphere,
  Mesh,
  Node,
  StandardMaterial,
  Text,
  type Scene,
} from 'scengine-ts';
import { heightAt } from './land.js';
import { SOLID } from './layers.js';
import { Sculpt, turned } from './sculpt.js';

const HEALTH = 3;
/** In metres: how near it notices the hero, and how near it pinches. */
const [SIGHT, REACH] = [13, 1.2];
const SPEED = 3;
const SHELL = ['#a8261f', '#f2603a'];

const lump = icosphere({ radius: 0.5, detail: 1 });
const spike = cone({ radius: 0.09, height: 0.7, segments: 5 });
const material = new StandardMaterial({ name: 'crab', roughness: 0.4 });

function sculptCrab(): Node {
  const crab = new Node();
  const body = new Sculpt().add(lump, SHELL, { position: [0, 0.5, 0], scale: [1.25, 0.55, 0.9] });
  const gaits = [new Sculpt(), new Sculpt()];
  for (const side of [-1, 1]) {
    body.add(spike, SHELL, { position: [0.18 * side, 0.8, 0.3], scale: 0.6 });
    body.add(lump, ['#ffffff'], { position: [0.18 * side, 0.98, 0.3], scale: 0.2 });
    body.add(lump, ['#141414'], { position: [0.18 * side, 0.99, 0.38], scale: 0.1 });
    body.add(lump, SHELL, { position: [0.55 * side, 0.5, 0.42], scale: [0.2, 0.2, 0.5] });
    body.add(lump, SHELL, { position: [0.6 * side, 0.62, 0.72], scale: [0.34, 0.4, 0.45] });
    for (const jaw of [-1, 1])
      body.add(spike, ['#f2603a', '#ffe2c0'], {
        position: [0.52 * side, 0.62 + 0.11 * jaw, 1],
        rotation: turned(Math.PI / 2 - 0.3 * side, Math.PI / 2),
        scale: [1.2, 0.55, 1.2],
      });
    for (let leg = 0; leg < 3; leg++) {
      const z = 0.15 - 0.22 * leg;
      const gait = gaits[(leg + (side + 1) / 2) % 2];
      gait.add(lump, SHELL, {
        position: [0.68 * side, 0.5, z],
        scale: [0.5, 0.15, 0.15],
        rotation: turned(0, 0.3 * side),
      });
      gait.add(spike, SHELL, {
        position: [0.98 * side, 0.29, z],
        rotation: turned(0, Math.PI + 0.35 * side),
        scale: 0.9,
      });
    }
  }
  [body, ...gaits].forEach((part, index) =>
    crab.add(new Mesh(part.build(), material, { name: `part ${index}`, receiveDecals: false })),
  );
  return crab;
}

const MODEL = sculptCrab();
const SCUTTLE = new AnimationClip({
  tracks: [1, -1].map((way, index) => ({
    target: `part ${index + 1}`,
    property: 'position',
    times: [0, 0.08, 0.16, 0.24, 0.32],
    values: [0, 1, 2, 3, 4].flatMap((key) => [
      0,
      Math.max(0.1 * way * Math.sin((key * Math.PI) / 2), 0),
      -0.09 * way * Math.cos((key * Math.PI) / 2),
    ]),
  })),
});

/** It ambles about its spot until the hero comes near. */
export class Crab extends Node {
  readonly #home: readonly number[];
  readonly #model = this.add(MODEL.clone());
  readonly #player = new AnimationPlayer(this.#model).play(SCUTTLE);
  readonly #label = this.add(
    new Text({
      size: 0.3,
      weight: 700,
      outline: { color: '#1b2333', width: 0.11 },
      faceCamera: true,
      position: [0, 1.6, 0],
    }),
  );
  #health = HEALTH;
  #clock = 0;
  /** The seconds until it moves and pinches again. */
  #rest = 0;

  constructor(name: string, home: readonly number[]) {
    super({ name, position: [home[0], heightAt(home[0], home[1]), home[1]] });
    this.#home = home;
    this.#showHealth();
  }

  get middle(): number[] {
    return this.position.map((value, axis) => value + (axis === 1 ? 0.5 : 0));
  }

  /** Returns whether that was the last of it. */
  hurt(): boolean {
    this.#health--;
    this.#rest = 0.15;
    this.#showHealth();
    return this.#health === 0;
  }

  /** Returns whether it has pinched the hero. */
  update(scene: Scene, hero: readonly number[], delta: number): boolean {
    const [x, y, z] = this.position;
    const distance = Math.hypot(hero[0] - x, hero[1] - y, hero[2] - z);
    this.#label.opacity = Math.min(Math.max((40 - distance) / 10, 0), 1);
    this.#clock += delta;
    this.#rest -= delta;
    if (this.#rest > 0) return false;
    if (distance < REACH) {
      this.#rest = 1.2;
      return true;
    }
    const isChasing = distance < SIGHT || this.#health < HEALTH;
    const goal = isChasing
      ? [hero[0], hero[2]]
      : [this.#home[0] + 3 * Math.cos(0.3 * this.#clock), this.#home[1] + 3 * Math.sin(0.3 * this.#clock)];
    const heading = Math.atan2(goal[0] - x, goal[1] - z);
    const stride = (isChasing ? SPEED : 0.8) * delta;
    const way = [Math.sin(heading), 0, Math.cos(heading)];
    const isBlocked = scene.raycast([x, y + 0.7, z], way, { layers: SOLID, maxDistance: 0.7 });
    const [toX, toZ] = isBlocked
      ? [x + stride * way[2], z - stride * way[0]]
      : [x + stride * way[0], z + stride * way[2]];
    this.setPosition([toX, heightAt(toX, toZ), toZ]);
    this.#model.setRotation(turned(heading));
    this.#player.update(stride / 2);
    return false;
  }

  #showHealth(): void {
    this.#label.text = `${this.name}\n${'●'.repeat(this.#health).padEnd(HEALTH, '○')}`;
    this.#label.color = this.#health < HEALTH ? '#ffd23f' : '#ffffff';
  }
}
