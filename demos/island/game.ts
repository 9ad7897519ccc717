import { explosion, Line, sparks, type Scene } from 'scengine-ts';
import { isIndoors } from './buildings.js';
import { Crab } from './crab.js';
import { FollowCamera } from './follow-camera.js';
import type { Hero } from './hero.js';
import type { Intent } from './input.js';
import { heightAt, HOUSE } from './land.js';
import { SOLID } from './layers.js';
import { Marks } from './marks.js';
import type { Minimap } from './minimap.js';

const START = [6.5, 0.9, 113];
const CRABS = {
  Pinchy: [-3, 82],
  Snips: [22, 62],
  Clawdia: [35, 52],
  Barnacle: [12, 38],
  Nipper: [-30, 16],
  'Old Salt': [-70, 42],
};
const HEARTS = 5;
/** In metres, and in seconds. */
const [RANGE, RELOAD] = [22, 0.3];

const between = (from: readonly number[], to: readonly number[]): number[] =>
  to.map((value, axis) => value - from[axis]);

/** The rules: zap every crab, and get home with a heart to spare. */
export class Game {
  readonly camera = new FollowCamera({ fov: 0.95 });
  crabs: Crab[] = [];
  hearts = HEARTS;
  seconds = 0;
  outcome: 'won' | 'lost' | null = null;
  readonly #scene: Scene;
  readonly #hero: Hero;
  readonly #minimap: Minimap;
  readonly #marks: Marks;
  readonly #beam = new Line({ width: 5, color: [0.6, 3, 4], opacity: 0 });
  readonly #sparks = sparks({ rate: 0, scale: 0.6 });
  readonly #blast = explosion({ scale: 0.3 });
  #sinceShot = Infinity;

  constructor(scene: Scene, hero: Hero, minimap: Minimap) {
    this.#scene = scene;
    this.#hero = hero;
    this.#minimap = minimap;
    this.#marks = new Marks(scene);
    for (const node of [this.#beam, this.#sparks, this.#blast]) scene.add(node);
    hero.onStep = (foot): void => {
      const [x, y, z] = foot.getWorldPosition();
      const isOnSand = y < 1.5 && y - heightAt(x, z) < 0.3;
      if (isOnSand) this.#marks.footprint([x, y, z], hero.heading);
    };
    this.restart();
  }

  /** The nearest crab or, once there is none, the house. */
  get goal(): readonly number[] {
    return this.#byDistance()[0]?.position ?? HOUSE;
  }

  restart(): void {
    for (const crab of this.crabs) this.#scene.remove(crab);
    this.crabs = Object.entries(CRABS).map(([name, home]) => this.#scene.add(new Crab(name, home)));
    for (const crab of this.crabs) this.#minimap.track(crab);
    Object.assign(this, { hearts: HEARTS, seconds: 0, outcome: null });
    this.#hero.startAt(START, Math.PI);
    this.camera.heading = -0.05;
  }

  update(asked: Intent, delta: number): void {
    const intent = this.outcome ? { ...asked, move: [0, 0], jumps: false, fires: false } : asked;
    const hero = this.#hero;
    this.#sinceShot += delta;
    const isAiming = intent.fires || this.#sinceShot < 2 * RELOAD;
    const target = isAiming ? this.#byDistance().find((crab) => this.#canHit(crab)) : undefined;
    const aim = isAiming ? (target?.middle ?? this.#pointAhead()) : null;
    hero.update(intent, this.camera.heading, aim, delta);
    this.camera.follow(this.#scene, hero.position, intent.look, delta);
    if (intent.fires && this.#sinceShot >= RELOAD) this.#shoot(aim!, target);
    this.#beam.opacity = Math.max(1 - 7 * this.#sinceShot, 0);
    if (this.outcome) return;

    this.seconds += delta;
    for (const crab of this.crabs) if (crab.update(this.#scene, hero.position, delta)) this.hearts--;
    if (this.hearts <= 0) this.outcome = 'lost';
    else if (this.crabs.length === 0 && isIndoors(hero.position)) this.outcome = 'won';
  }

  #byDistance(): Crab[] {
    const distanceTo = ({ position }: Crab): number => Math.hypot(...between(this.#hero.position, position));
    return [...this.crabs].sort((a, b) => distanceTo(a) - distanceTo(b));
  }

  #canHit({ middle }: Crab): boolean {
    const from = this.#hero.muzzle.getWorldPosition();
    const way = between(from, middle);
    const maxDistance = Math.hypot(...way);
    return maxDistance < RANGE && !this.#scene.raycast(from, way, { layers: SOLID, maxDistance });
  }

  #pointAhead(): number[] {
    const { heading } = this.camera;
    const [x, y, z] = this.#hero.position;
    return [x - RANGE * Math.sin(heading), y + 0.6, z - RANGE * Math.cos(heading)];
  }

  #shoot(aim: number[], target: Crab | undefined): void {
    const from = this.#hero.muzzle.getWorldPosition();
    const hit = target
      ? null
      : this.#scene.raycast(from, between(from, aim), { layers: SOLID, maxDistance: RANGE });
    this.#sinceShot = 0;
    this.#beam.points = [...from, ...(hit?.point ?? aim)];
    if (hit) this.#marks.scorch(hit.point, hit.normal, 0.7);
    if (hit || target) this.#sparks.setPosition(hit?.point ?? aim).burst(25);
    if (!target?.hurt()) return;
    this.#blast.setPosition(aim).burst(40);
    this.#marks.scorch(target.position, [0, 1, 0], 3.5);
    this.#scene.remove(target);
    this.crabs = this.crabs.filter((crab) => crab !== target);
  }
}
