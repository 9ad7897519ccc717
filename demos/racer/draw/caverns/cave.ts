import * as vec3 from 'gl-matrix/esm/vec3.js';
import { Geometry, Mesh, PointLight, StandardMaterial } from 'scengine-ts';
import { lathe } from '../../../common/facets.js';
import { Kit } from '../../../common/kit.js';
import { mix, ramp } from '../../../common/paint.js';
import { Random } from '../../../common/random.js';
import { CAVE } from '../../courses/caverns.js';
import type { Path } from '../../courses/path.js';
import { range } from '../../maths/scalar.js';
import type { Vec3 } from '../../maths/vector.js';
import { clouds } from '../space/noise.js';
import { createShaft } from './shaft.js';

/** The rock is a tube of cells: so many round it, and so many metres long. */
const SIDES = 28;
const CELL = 8;
const CELLS_IN_PIECE = 15;
const SKYLIGHT_SPACING = 11;
const ROCK = new StandardMaterial({ name: 'rock', roughness: 0.85 });
const SPIKE = lathe(6, [[1, 0], [0.45, 0.4], [0, 1]]); // prettier-ignore
const CRYSTAL = lathe(6, [[0.6, 0], [1, 0.75], [0, 1]]); // prettier-ignore
const GLOWS = [[0.05, 0.75, 1], [0.5, 0.25, 1], [0.1, 1, 0.6]]; // prettier-ignore

/** A ridge of rock with the road inside it. It has openings on the side of the sun, and crystals where there are none. */
export class Cave extends Kit {
  readonly #path: Path;
  readonly #towardsSun: Vec3;
  readonly #rings = Math.round((CAVE.to - CAVE.from) / CELL);

  constructor(path: Path, towardsSun: Vec3) {
    super({ name: 'cave' });
    this.#path = path;
    this.#towardsSun = towardsSun;
    for (const first of range(0, this.#rings, CELLS_IN_PIECE)) this.add(new Mesh(this.#piece(first), ROCK));
    this.#addGrowths();
    for (const ring of range(SKYLIGHT_SPACING - 1, this.#rings - 5, SKYLIGHT_SPACING)) {
      const target = path.pointAt(CAVE.from + CELL * ring, ring % 2 ? 7 : -7);
      this.add(createShaft(this.#corner(ring, SIDES / 2), 4, target, '#c8d4ff'));
    }
  }

  /** The unit vector from the road to a side. The first is straight down, and the road's bank does not turn them. */
  #outwards(ring: number, side: number): Vec3 {
    const { forward } = this.#path.frameAt(CAVE.from + CELL * ring);
    const across = vec3.normalize([], [-forward[2], 0, forward[0]]);
    const angle = (2 * Math.PI * side) / SIDES;
    return [across[0] * Math.sin(angle), -Math.cos(angle), across[2] * Math.sin(angle)];
  }

  /** A corner of the inner or the outer face. */
  #corner(ring: number, side: number, isOuter = false): Vec3 {
    const along = CAVE.from + CELL * ring;
    const way = this.#outwards(ring, side);
    const middle = this.#path.pointAt(along, 0, 7);
    const [x, y, z] = vec3.scaleAndAdd([], middle, way, 40);
    const chamber = ramp(0, 1, Math.sin(along / 62)) * ramp(CAVE.to - 20, CAVE.to - 120, along);
    const inner = 33 + 11 * chamber + 8 * clouds(x / 30, y / 22, z / 30, 3);
    const crags =
      ramp(-3, 8, ring) *
      ramp(0.5, -0.4, vec3.dot(way, this.#towardsSun)) *
      (26 + 22 * clouds(x / 70, 3, z / 70, 2));
    return vec3.scaleAndAdd([], middle, way, isOuter ? inner + 5 + crags : inner);
  }

  #isRock(ring: number, side: number): boolean {
    if (ring < 0 || ring >= this.#rings) return false;
    const way = this.#outwards(ring, side + 0.5);
    const isWindow =
      way[1] > -0.05 && way[1] < 0.62 && vec3.dot(way, this.#towardsSun) > 0.35 && ring % 7 > 4;
    const isSkylight = way[1] > 0.98 && ring % SKYLIGHT_SPACING >= SKYLIGHT_SPACING - 2;
    return ring < 4 || ring > this.#rings - 4 || !(isWindow || isSkylight);
  }

  #piece(first: number): Geometry {
    const positions: number[] = [];
    const colors: number[] = [];
    const addQuad = (...corners: Vec3[]): void => {
      for (const [x, y, z] of [0, 1, 2, 0, 2, 3].map((index) => corners[index])) {
        positions.push(x, y, z);
        colors.push(
          ...mix([0.3, 0.25, 0.24], [0.6, 0.48, 0.36], ramp(-0.5, 0.5, clouds(x / 90, y / 7, z / 90, 2))),
        );
      }
    };
    for (const ring of range(first, Math.min(first + CELLS_IN_PIECE, this.#rings))) {
      for (const side of range(0, SIDES).filter((side) => this.#isRock(ring, side))) {
        const places = [[ring, side], [ring + 1, side], [ring + 1, side + 1], [ring, side + 1]]; // prettier-ignore
        const neighbours = [[ring, side - 1], [ring + 1, side], [ring, side + 1], [ring - 1, side]]; // prettier-ignore
        const [inner, outer] = [false, true].map((isOuter) =>
          places.map(([r, s]) => this.#corner(r, s, isOuter)),
        );
        addQuad(...inner.toReversed());
        addQuad(...outer);
        neighbours.forEach(([r, s], edge) => {
          const next = (edge + 1) % 4;
          if (!this.#isRock(r, s)) addQuad(inner[edge], inner[next], outer[next], outer[edge]);
        });
      }
    }
    return new Geometry({ positions, colors });
  }

  #addGrowths(): void {
    const random = new Random(6);
    const crystals = GLOWS.map(
      (glow) =>
        new StandardMaterial({ color: glow, emissive: glow.map((channel) => 2.2 * channel), roughness: 0.2 }),
    );
    for (const ring of range(3, this.#rings - 3)) {
      for (const side of range(0, 3).map(() => Math.floor(random.between(10, 19)))) {
        if (!this.#isRock(ring, side)) continue;
        const length = random.between(6, 17);
        const spike = this.part(SPIKE, Array.from(this.#corner(ring, side)), '#b09c84', ROCK);
        spike
          .translate([0, 2, 0])
          .rotate([1, 0, 0], Math.PI)
          .setScale([0.17 * length, length, 0.17 * length]);
      }
      const side = ring % 8 === 0 ? 6 : SIDES - 6;
      if (ring % 4 !== 0) continue;
      const kind = Math.floor(ring / 12) % GLOWS.length;
      const foot = this.#corner(ring, side);
      const top = vec3.scaleAndAdd([], vec3.add([], foot, [0, 6, 0]), this.#outwards(ring, side), -7);
      for (let shard = 0; shard < 6; shard++) {
        const length = random.between(5, 13);
        const tip = Array.from(top, (value) => value + 3.2 * random.bell());
        const crystal = this.part(CRYSTAL, Array.from(foot), '#fff', crystals[kind]);
        crystal
          .lookAt(tip)
          .rotate([1, 0, 0], -Math.PI / 2)
          .setScale([0.13 * length, length, 0.13 * length]);
      }
      this.add(new PointLight({ position: top, color: GLOWS[kind], intensity: 260, range: 65 }));
    }
  }
}
