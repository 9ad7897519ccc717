import { cone, cylinder, Geometry, icosphere, Mesh, Node, StandardMaterial } from 'scengine-ts';
import { Random } from '../common/random.js';
import { distanceToPath, heightAt, HOUSE, normalAt, SIDE, woodsAt } from './land.js';
import { SOLID, WORLD } from './layers.js';
import type { Physics } from './physics.js';
import { Sculpt, turned } from './sculpt.js';
import vertex from './wind.glsl';

const BARK = ['#5b402c', '#87603d'];
const random = new Random(12);
const trunk = (height: number, radius: number): Geometry =>
  cylinder({ radius, radiusTop: 0.7 * radius, height, segments: 5, openEnded: true });

function pine(): Geometry {
  const tree = new Sculpt().add(trunk(2.4, 0.22), BARK, { position: [0, 0.8, 0] });
  for (let tier = 0; tier < 4; tier++) {
    const placing = { position: [0, 2.7 + 1.1 * tier, 0], rotation: turned(tier, 0.05) };
    tree.add(
      cone({ radius: 1.7 - 0.33 * tier, height: 2.2 - 0.15 * tier, segments: 7 }),
      ['#1f5a3c', '#4f9a52'],
      placing,
    );
  }
  return tree.build();
}

function broadleaf(colors: string[]): Geometry {
  const tree = new Sculpt().add(trunk(3.4, 0.26), BARK, { position: [0, 1.3, 0] });
  tree.add(icosphere({ radius: 0.5, detail: 1 }), colors, { position: [0, 4, 0], scale: [3.6, 3, 3.6] });
  for (let lobe = 0; lobe < 4; lobe++) {
    const position = [1.4 * Math.cos(1.7 * lobe), 3 + 0.35 * lobe, 1.4 * Math.sin(1.7 * lobe)];
    tree.add(icosphere({ radius: 0.5, detail: 0 }), colors, {
      position,
      scale: 2.3,
      rotation: turned(lobe, 0.3),
    });
  }
  return tree.build();
}

/** A blade that arches out along +X, folded along its middle. */
function frond(): Geometry {
  const positions: number[] = [];
  const at = (step: number, side: number): number[] => {
    const width = 0.45 * Math.sin(Math.PI * (step / 4) ** 0.7) * side;
    return [0.75 * step, 0.62 * step - 0.21 * step ** 2 - 0.5 * Math.abs(width), width];
  };
  for (let step = 0; step < 4; step++) {
    for (const side of [-1, 1])
      positions.push(
        ...at(step, 0),
        ...at(step + 1, 0),
        ...at(step + 1, side),
        ...at(step, 0),
        ...at(step + 1, side),
        ...at(step, side),
      );
  }
  return new Geometry({ positions });
}

function palm(): Geometry {
  const tree = new Sculpt();
  for (let ring = 0; ring < 7; ring++) {
    const placing = { position: [0.028 * ring ** 2, 0.8 * ring + 0.2, 0], rotation: turned(0, -0.07 * ring) };
    tree.add(
      cylinder({ radius: 0.15, radiusTop: 0.21, height: 0.9, segments: 6, openEnded: true }),
      ['#7d5a3a', '#b38d5c'],
      placing,
    );
  }
  for (let leaf = 0; leaf < 10; leaf++)
    tree.add(frond(), ['#74b043', '#3f8f3a'], {
      position: [1.2, 5.4, 0],
      rotation: turned(2.4 * leaf, 0.06 * leaf - 0.2),
    });
  return tree.build();
}

function tuft(blossom?: string): Geometry {
  const plant = new Sculpt();
  for (let blade = 0; blade < 6; blade++) {
    const positions = [
      0.08,
      0,
      -0.04,
      0.08,
      0,
      0.04,
      random.between(0.12, 0.3),
      random.between(0.22, 0.42),
      0,
    ];
    plant.add(new Geometry({ positions }), ['#679c3a', '#c2d968'], { rotation: turned(1.05 * blade) });
  }
  if (blossom)
    plant.add(icosphere({ radius: 0.5, detail: 0 }), [blossom], {
      position: [0.1, 0.36, 0],
      scale: [0.13, 0.07, 0.13],
    });
  return plant.build();
}

/** Every tree, tuft and boulder is a plain mesh. */
export function createPlants(physics: Physics): Node {
  const plants = new Node();
  const leaves = new StandardMaterial({
    name: 'leaves',
    vertex,
    boundsPadding: 0.6,
    roughness: 0.9,
    specular: 0.1,
    doubleSided: true,
  });
  const stone = new StandardMaterial({ name: 'stone', roughness: 0.9 });
  const [pines, palms] = [pine(), palm()];
  const broadleaves = [
    ['#3c7d36', '#93c24a'],
    ['#3c7d36', '#93c24a'],
    ['#5d8f32', '#c4d155'],
    ['#c4622d', '#f2b341'],
  ].map(broadleaf);
  const tufts = [undefined, undefined, undefined, undefined, '#ffffff', '#ffd23f', '#ff7aa8'].map(tuft);
  const boulder = new Sculpt().add(icosphere({ radius: 0.5, detail: 0 }), ['#77757a', '#b5ab99']).build();

  /** Tries so many places, and plants where `choose` gives a shape. */
  const scatter = (
    tries: number,
    choose: (x: number, y: number, z: number) => Geometry | false,
    material = leaves,
  ): Mesh[] =>
    Array.from({ length: tries }).flatMap(() => {
      const [x, z] = [random.between(-0.42, 0.42) * SIDE, random.between(-0.42, 0.42) * SIDE];
      const y = heightAt(x, z);
      const geometry = y > -1.5 && Math.hypot(x - HOUSE[0], z - HOUSE[2]) > 6.5 && choose(x, y, z);
      if (!geometry) return [];
      const placing = {
        position: [x, y - 0.03, z],
        rotation: turned(random.between(0, 7)),
        scale: random.between(0.75, 1.3),
      };
      return plants.add(
        new Mesh(geometry, material, {
          ...placing,
          tint: [random.between(0.75, 1.1), random.between(0.85, 1.05), 1],
        }),
      );
    });

  const trees = scatter(23_000, (x, y, z) => {
    if (y > 0.8 && y < 1.7) return random.between() < 0.16 && distanceToPath(x, z) > 4 && palms;
    if (random.between() > woodsAt(x, z) || normalAt(x, z)[1] < 0.72) return false;
    return y > random.between(1, 12) ? pines : random.pick(broadleaves);
  });
  for (const { position } of trees) physics.addPost(position, 0.25, 3);

  const isMeadow = (x: number, y: number, z: number): boolean =>
    y > 1.7 && y < 12 && z > 0 && distanceToPath(x, z) > 1.6 && woodsAt(x, z) < 0.6;
  for (const mesh of scatter(110_000, (x, y, z) => isMeadow(x, y, z) && random.pick(tufts)))
    mesh.castShadows = false;

  for (const mesh of scatter(700, (x, _, z) => distanceToPath(x, z) > 5 && boulder, stone)) {
    const size = 0.7 + 4 * random.between() ** 3;
    mesh.setScale([1.3 * size, 0.8 * size, size]).rotate([1, 0, 0], random.between(0, 0.5));
    Object.assign(mesh, { tint: '#fff', layers: WORLD | SOLID });
    physics.addConvex(mesh);
  }
  return plants;
}
