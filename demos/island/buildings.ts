import { cone, cylinder, Mesh, Node, PointLight, smoke, sphere, Text } from 'scengine-ts';
import { loft } from '../common/facets.js';
import { GLOW, Kit } from '../common/kit.js';
import { CREAM, NAVY, ORANGE, TEAL } from '../common/palette.js';
import { HOUSE, LIGHTHOUSE } from './land.js';
import { MAP, SOLID, WORLD } from './layers.js';
import type { Physics } from './physics.js';

const [TIMBER, PLANK, STONE] = ['#6b4529', '#b98a55', '#97928a'];
const [WIDTH, HEIGHT, DEPTH, WALL] = [8, 3.2, 6.4, 0.3];

export function isIndoors([x, , z]: readonly number[]): boolean {
  return Math.abs(x - HOUSE[0]) < WIDTH / 2 - WALL && Math.abs(z - HOUSE[2]) < DEPTH / 2 - 1;
}

/** A wall along X, with a framed opening for each `[middle, width, bottom, top]`. */
function wall(length: number, openings: number[][]): Kit {
  const kit = new Kit();
  const fill = (from: number, to: number, bottom = 0, top = HEIGHT): void =>
    void (
      top > bottom && kit.block([to - from + 0.1, top - bottom, WALL], [(from + to) / 2, bottom, 0], CREAM)
    );
  let start = -length / 2;
  for (const [middle, width, bottom, top] of openings) {
    const [left, right] = [middle - width / 2, middle + width / 2];
    fill(start, left);
    fill(left, right, 0, bottom);
    fill(left, right, top);
    for (const x of [left, right]) kit.block([0.16, top - bottom, WALL + 0.1], [x, bottom, 0], TIMBER);
    for (const y of bottom > 0 ? [bottom - 0.08, top - 0.08] : [top - 0.08])
      kit.block([width + 0.4, 0.16, WALL + 0.16], [middle, y, 0], TIMBER);
    for (const x of bottom > 0 ? [left - 0.35, right + 0.35] : [])
      kit.block([0.48, top - bottom, 0.06], [x, bottom, 0.19], TEAL);
    start = right;
  }
  fill(start, length / 2);
  kit.block([0.4, HEIGHT, 0.4], [length / 2, 0, 0], TIMBER);
  kit.block([length, 0.25, WALL + 0.08], [0, HEIGHT - 0.2, 0], TIMBER);
  return kit;
}

function house(): Kit {
  const kit = new Kit({ position: HOUSE });
  const casement = (middle: number): number[] => [middle, 1.1, 1, 2.3];
  kit.block([WIDTH + 0.6, 0.6, DEPTH + 0.6], [0, -0.52, 0], STONE);
  for (let x = 0.25 - WIDTH / 2; x < WIDTH / 2; x += 0.5) kit.block([0.49, 0.06, DEPTH], [x, 0.06, 0], PLANK);
  kit.place(wall(WIDTH, [casement(-2.5), [0, 1.6, 0, 2.4], casement(2.5)]), [0, 0, DEPTH / 2]);
  kit.place(wall(WIDTH, [casement(0)]), [0, 0, -DEPTH / 2], Math.PI);
  for (const side of [-1, 1]) {
    kit.place(wall(DEPTH, [casement(0)]), [(side * WIDTH) / 2, 0, 0], (side * Math.PI) / 2);
    const gable = (x: number): number[][] => [
      [x, 0, DEPTH / 2],
      [x, 0, -DEPTH / 2],
      [x, 2.2, 0],
    ];
    kit.part(loft([gable(-WALL / 2), gable(WALL / 2)]), [(side * WIDTH) / 2, HEIGHT, 0], PLANK);
    for (let row = 0; row < 8; row++) {
      const place = [0, HEIGHT + 2.1 - 0.33 * row, side * (0.22 + 0.48 * row)];
      kit
        .block([WIDTH + 1.2, 0.16, 0.74], place, row % 2 ? '#c9502a' : '#d65f31')
        .rotate([1, 0, 0], 0.5 * side);
    }
  }
  kit.block([WIDTH + 1.3, 0.22, 0.3], [0, HEIGHT + 2.25, 0], TIMBER);
  kit.block([1, 6.3, 0.8], [2.6, 0, 0.55 - DEPTH / 2], STONE);
  kit.add(smoke({ position: [2.6, 6.3, 0.55 - DEPTH / 2], color: '#e8e4e0', rate: 5, scale: 0.6 }));

  kit.block([1.4, 0.45, 2.2], [-2.9, 0.1, -1.8], TIMBER);
  kit.block([1.3, 0.2, 1.5], [-2.9, 0.5, -1.5], TEAL);
  kit.block([0.9, 0.2, 0.45], [-2.9, 0.52, -2.55], '#ffffff');
  kit.block([3, 0.03, 2.2], [0, 0.12, -0.3], '#b5382f');
  kit.part(cylinder({ radius: 0.7, height: 0.08 }), [2.5, 0.8, 0.8], PLANK);
  kit.block([0.2, 0.7, 0.2], [2.5, 0.1, 0.8], TIMBER);
  kit.part(sphere({ radius: 0.14 }), [0, 3, 0], '#ffd9a0', GLOW).castShadows = false;
  kit.add(new PointLight({ position: [0, 3, 0], color: '#ffcf94', intensity: 9, range: 9, shadows: true }));
  kit.block([1.5, 0.42, 0.08], [0, 2.54, DEPTH / 2 + 0.22], NAVY);
  kit.add(
    new Text({
      text: 'Home',
      font: 'Georgia, serif',
      size: 0.32,
      color: CREAM,
      position: [0, 2.75, DEPTH / 2 + 0.265],
    }),
  );
  return kit;
}

function lighthouse(): Kit {
  const kit = new Kit({ position: LIGHTHOUSE });
  const drum = (radius: number, radiusTop: number, bottom: number, height: number, tint: string): Mesh =>
    kit.part(cylinder({ radius, radiusTop, height, segments: 20 }), [0, bottom + height / 2, 0], tint);
  drum(3, 2.8, -0.5, 1.3, STONE);
  for (let band = 0; band < 5; band++)
    drum(2.4 - 0.18 * band, 2.22 - 0.18 * band, 0.8 + 2.6 * band, 2.6, band % 2 ? ORANGE : CREAM);
  drum(1.6, 2.3, 13.6, 0.5, NAVY);
  drum(0.8, 0.8, 14.1, 1.7, '#ffe2a0').material = GLOW;
  for (let post = 0; post < 8; post++)
    kit.block(
      [0.1, 1.8, 0.1],
      [1.3 * Math.cos((post * Math.PI) / 4), 14.1, 1.3 * Math.sin((post * Math.PI) / 4)],
      NAVY,
    );
  kit.part(cone({ radius: 1.8, height: 1.5, segments: 20 }), [0, 16.6, 0], ORANGE);
  return kit;
}

function pier(): Kit {
  const kit = new Kit({ position: [6.5, 0.75, 95] });
  for (let plank = 0; plank < 44; plank++)
    kit.block([2.2, 0.1, 0.46], [0, 0, 0.5 * plank], plank % 3 ? PLANK : '#a87a48');
  for (let post = 0; post < 12; post++)
    kit.block([0.22, 5, 0.22], [post % 2 ? 1.1 : -1.1, -4.3, 1.5 + 4 * (post >> 1)], TIMBER);
  return kit;
}

export function createBuildings(physics: Physics): Node {
  const buildings = new Node();
  for (const building of [house(), lighthouse(), pier()]) buildings.add(building);
  buildings.traverse((node) => {
    if (!(node instanceof Mesh)) return;
    node.layers = WORLD | MAP | SOLID;
    physics.addConvex(node);
  });
  return buildings;
}
