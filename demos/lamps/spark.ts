import { Mesh, Node, PointLight, UnlitMaterial } from 'scengine-ts';
import { octahedron } from '../common/octahedron.js';
import { AMBER, CYAN, ORANGE, PINK } from '../common/palette.js';
import { Random } from '../common/random.js';
import { groundAt } from './causeway.js';

const BULB = octahedron();
const BRIGHT = new UnlitMaterial({ color: [40, 40, 40] });
/** One for each arm of the spiral. */
const COLORS = [ORANGE, CYAN, AMBER, PINK, CYAN];
const random = new Random(8);

/** A lamp and its bulb, which drift around the landing pad in one arm of a spiral. */
export class Spark extends Node {
  readonly lamp: PointLight;
  readonly #radius = 9 + 39 * random.between() ** 0.8;
  readonly #phase = random.between(0, 2 * Math.PI);
  readonly #angle: number;

  constructor(index: number) {
    super();
    const color = COLORS[index % COLORS.length];
    this.#angle = (2 * Math.PI * index) / COLORS.length + 0.075 * this.#radius + 0.24 * random.bell();
    this.lamp = this.add(new PointLight({ color, intensity: 3.5, range: 3 }));
    this.add(new Mesh(BULB, BRIGHT, { tint: color, scale: 0.07, castShadows: false }));
  }

  fly(time: number): void {
    const angle = this.#angle - 0.07 * time;
    const x = this.#radius * Math.cos(angle) + 0.8 * Math.sin(0.9 * time + this.#phase);
    const z = this.#radius * Math.sin(angle) + 0.8 * Math.cos(0.7 * time + 3 * this.#phase);
    this.setPosition([x, groundAt(x, z) + 1.1 + 0.35 * Math.sin(time + 5 * this.#phase), z]);
  }
}
