import { Geometry, Mesh, plane, StandardMaterial, type Node } from 'scengine-ts';
import { lathe } from './facets.js';
import { Kit } from './kit.js';
import { compute, mix } from './paint.js';
import { Random } from './random.js';

const STONE = new StandardMaterial({ roughness: 1, specular: 0.2 });
const TINTS = ['#c4663c', '#b5573a', '#d07c48'];
/** Radii and heights: a skirt of scree, then cliffs with ledges. */
const MESA = [
  [1.7, 0],
  [1, 0.3],
  [0.95, 0.55],
  [0.84, 0.58],
  [0.8, 0.84],
  [0.86, 0.87],
  [0.83, 0.97],
  [0.7, 1],
];
const BOULDER = [
  [1.1, 0],
  [1, 0.55],
  [0.5, 1],
];

/** Sand, with mesas and boulders on both sides of a valley that runs along -Z. `middleAt` gives its x. */
export function createDesert(middleAt: (distance: number) => number): Node {
  const random = new Random(5);
  const desert = new Kit({ name: 'desert' });
  desert.add(createSand(110));

  const shapes = (sides: number, profile: number[][]): Geometry[] =>
    [1, 2, 3, 4].map(() => lathe(sides, profile, () => random.between(0.7, 1.15)));
  const scatter = (geometries: Geometry[], radius: number, height: number, gap: number): void => {
    const distance = random.between(-300, 2600);
    const aside = random.pick([-1, 1]) * (14 + 2 * radius + gap);
    desert
      .part(random.pick(geometries), [middleAt(distance) + aside, 0, -distance], random.pick(TINTS), STONE)
      .rotate([0, 1, 0], random.between(0, 7))
      .setScale([radius, height, radius]);
  };
  const [mesas, boulders] = [shapes(11, MESA), shapes(5, BOULDER)];
  for (let i = 0; i < 46; i++) {
    scatter(mesas, random.between(40, 130), random.between(70, 190), random.between(120, 1100));
    scatter(mesas, random.between(7, 20), random.between(25, 70), random.between(20, 260));
  }
  for (let i = 0; i < 700; i++) {
    const size = 1 + 6 * random.between() ** 4;
    scatter(boulders, size, size * random.between(0.8, 1.6), 300 * random.between() ** 2);
  }
  return desert;
}

/** Level ground out to the horizon, painted with dunes that repeat every `tile` metres. */
function createSand(tile: number): Mesh {
  const wave = (turns: number): number => Math.sin(2 * Math.PI * turns);
  const map = compute(256, 256, (u, v) => {
    const dune =
      0.5 + 0.5 * wave(5 * v + 2 * u + 0.5 * wave(2 * u + 0.2 * wave(v)) + 0.15 * wave(5 * u - 3 * v));
    return mix([0.72, 0.38, 0.16], [0.65, 0.32, 0.13], dune ** 3);
  });
  const size = 30_000;
  const { positions, indices, uvs } = plane({ size });
  const geometry = new Geometry({ positions, indices, uvs: uvs!.map((value) => (value * size) / tile) });
  return new Mesh(geometry, new StandardMaterial({ map, roughness: 1, specular: 0.2 }), { name: 'sand' });
}
