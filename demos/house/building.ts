import { box, Mesh, Node, StandardMaterial, type Material } from 'scengine-ts';
import type { Point } from '../common/facets.js';
import { Kit } from '../common/kit.js';
import { paint } from '../common/paint.js';
import { Random } from '../common/random.js';

/** The room's inside runs from -5 to 5 eastwards, from -3.5 to 3.5 northwards along -Z, and up to this. */
export const HEIGHT = 3.6;
export const WOOD = '#a9713f';
export const IRON = '#24252a';
const WALL = 0.25;
const LIME = '#e6dfd2';
const CLAY = '#c4603a';
const WINDOWS = [-3.3, -0.9, 1.5];

const CUBE = box();
const PLASTER = new StandardMaterial({ name: 'plaster', roughness: 0.9 });

/** Polished tiles, 14 by 10. */
function tiles(): StandardMaterial {
  const random = new Random(3);
  const map = paint(1024, 1024, (pen) => {
    pen.fillStyle = '#6f6052';
    pen.fillRect(0, 0, 1024, 1024);
    pen.scale(1024 / 14, 1024 / 10);
    for (let tile = 0; tile < 140; tile++) {
      pen.fillStyle = `hsl(${random.between(30, 38)} 26% ${random.between(60, 67)}%)`;
      pen.fillRect(tile % 14, Math.floor(tile / 14), 0.985, 0.988);
    }
  });
  return new StandardMaterial({ name: 'tiles', map, roughness: 0.16 });
}

export class Building extends Kit {
  readonly #slats: Node[] = [];

  constructor() {
    super();
    this.#slab([-5, -0.3, -3.5], [5, 0, 3.5], '#fff', tiles());
    this.#slab([-5 - WALL, -0.3, -3.5 - WALL], [5 + WALL, HEIGHT, -3.5], CLAY);
    this.#slab([5, -0.3, -3.5], [5 + WALL, HEIGHT, 3.5], LIME);
    this.#addSouthWall();
    this.#addWestWall();
    this.#addRoof();
    this.#addTerrace();
  }

  /** From 0, shut, to 1. */
  openShutters(share: number): void {
    for (const slat of this.#slats) slat.setRotation([0, 0, 0, 1]).rotate([0, 1, 0], -2.2 * share);
  }

  #slab(low: Point, high: Point, tint: string, material: Material = PLASTER): Mesh {
    const position = low.map((value, axis) => (value + high[axis]) / 2);
    const scale = low.map((value, axis) => high[axis] - value);
    return this.add(new Mesh(CUBE, material, { position, scale, tint }));
  }

  #addSouthWall(): void {
    const [inside, outside, sill, head] = [3.5, 3.5 + WALL, 0.45, 3.1];
    const edges = [-5 - WALL, ...WINDOWS.flatMap((x) => [x - 0.75, x + 0.75]), 5 + WALL];
    for (let i = 0; i < edges.length; i += 2)
      this.#slab([edges[i], -0.3, inside], [edges[i + 1], HEIGHT, outside], LIME);
    for (const x of WINDOWS) {
      this.#slab([x - 0.75, -0.3, inside], [x + 0.75, sill, outside], LIME);
      this.#slab([x - 0.75, head, inside], [x + 0.75, HEIGHT, outside], LIME);
      this.block([1.6, 0.05, 0.36], [x, sill, inside + 0.1], WOOD);
      for (const y of [1.35, 2.25]) this.block([1.5, 0.04, 0.04], [x, y, inside + 0.08], IRON);
      for (const offset of [-0.73, 0, 0.73])
        this.block([0.04, head - sill, 0.04], [x + offset, sill, inside + 0.08], IRON);
      for (const offset of [-0.5, 0, 0.5])
        this.#slats.push(this.block([0.56, 2.8, 0.03], [x + offset, 0.4, outside + 0.03], '#3d7f86'));
    }
  }

  #addWestWall(): void {
    const [inside, outside, head] = [-5, -5 - WALL, 3];
    this.#slab([outside, -0.3, -3.5], [inside, HEIGHT, -2.2], LIME);
    this.#slab([outside, -0.3, 2.6], [inside, HEIGHT, 3.5], LIME);
    this.#slab([outside, head, -2.2], [inside, HEIGHT, 2.6], LIME);
    this.#slab([outside, -0.3, -2.2], [inside, 0, 2.6], IRON);
    for (let z = -2.17; z < 2.6; z += 1.185) this.block([0.07, head, 0.06], [-5.12, 0, z], IRON);
    this.block([0.07, 0.06, 4.8], [-5.12, 2.3, 0.2], IRON);
  }

  /** A skylight runs along the clay wall. */
  #addRoof(): void {
    const top = HEIGHT + 0.25;
    this.#slab([-5.6, HEIGHT, -2.5], [5.6, top, 4], LIME);
    this.#slab([-5.6, HEIGHT, -4], [5.6, top, -3.5], LIME);
    this.#slab([-5.6, HEIGHT, -3.5], [-4.4, top, -2.5], LIME);
    this.#slab([2.6, HEIGHT, -3.5], [5.6, top, -2.5], LIME);
    for (let x = -4.5; x < 5; x += 0.75) this.block([0.12, 0.22, 7], [x, HEIGHT - 0.22, 0], WOOD);
  }

  #addTerrace(): void {
    this.#slab([-9.6, -1.6, -5], [6.5, -0.3, 6], '#b9b0a2');
    for (let x = -9.4; x < -5.3; x += 0.3) this.block([0.285, 0.28, 9], [x, -0.3, 0.3], '#b98f62');
    for (const z of [-3.6, 4]) {
      this.block([0.18, 3.3, 0.18], [-9.1, 0, z], WOOD);
      this.block([4.2, 0.2, 0.12], [-7.3, 3.3, z], WOOD);
    }
    for (let x = -9.2; x < -5.6; x += 0.5) this.block([0.07, 0.16, 8.4], [x, 3.5, 0.2], WOOD);
  }
}
