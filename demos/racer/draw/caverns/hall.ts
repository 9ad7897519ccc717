import { cylinder, PointLight, sphere, StandardMaterial, Text } from 'scengine-ts';
import { GLOW, type Kit } from '../../../common/kit.js';
import { HALL } from '../../courses/caverns.js';
import type { Path } from '../../courses/path.js';
import { range } from '../../maths/scalar.js';
import { kitAt } from '../surface/furniture.js';
import { createShaft } from './shaft.js';

/** In metres. */
const BAY = 30;
const HALF_WIDTH = 36;
const HEIGHT = 44;
const SKYLIGHT = { x: 14, size: 9 };
const STONE = '#dcc9a8';
const SLATE = '#5d7787';
const RED = '#a82a1c';
const MASONRY = new StandardMaterial({ name: 'masonry', roughness: 0.8 });
const COLUMN = cylinder({ radius: 2.4, radiusTop: 2, height: HEIGHT, segments: 16 });
const LANTERN = sphere({ radius: 1.1, segments: 12 });

/** A hall that stands in the sea. The sun comes through high windows on its right, and the far wall sends it back. */
export function createHall(path: Path): Kit {
  const hall = kitAt(path, HALL.from);
  const length = HALL.to - HALL.from;
  range(BAY / 2, length, BAY).forEach((z, bay) => {
    addBay(hall, -z);
    addRoof(hall, -z, bay % 2 === 1);
  });
  for (const z of [0, -length]) {
    for (const side of [-1, 1]) hall.block([24, HEIGHT + 34, 5], [side * 34, -30, z], SLATE, MASONRY);
    hall.block([44, HEIGHT - 20, 5], [0, 24, z], SLATE, MASONRY);
    hall.block([48, 2, 6.5], [0, 22.5, z], RED, MASONRY);
    hall.add(
      new Text({
        text: 'LANTERN DEEP',
        size: 4.2,
        font: 'serif',
        weight: 700,
        color: [3, 1.7, 0.6],
        position: [0, 29, z + 2.6],
      }),
    );
  }
  return hall;
}

function addBay(hall: Kit, z: number): void {
  const stone = (size: number[], position: number[], tint = STONE): void =>
    void hall.block(size, position, tint, MASONRY);
  // Neighbours overlap, so that no light comes through their bevels.
  stone([2 * HALF_WIDTH + 8, 26, BAY + 1], [0, -30, z]);
  stone([4, HEIGHT, BAY + 1], [-HALF_WIDTH, -4, z]);
  stone([0.5, 28, 11], [2.5 - HALF_WIDTH, 8, z], RED);
  stone([4, 17, BAY + 1], [HALF_WIDTH, -4, z], SLATE);
  stone([4, 14, BAY + 1], [HALF_WIDTH, 27, z], SLATE);
  for (const end of [-1, 1]) stone([4, HEIGHT, 7], [HALF_WIDTH, -4, z + end * 12], SLATE);
  stone([1.5, 4, BAY], [HALF_WIDTH, 18, z], SLATE);
  stone([1.5, HEIGHT, 1.2], [HALF_WIDTH, -4, z], SLATE);
  stone([2 * HALF_WIDTH, 4, 4], [0, HEIGHT - 8, z - BAY / 2], '#1f6773');
  for (const x of [-23, 23]) {
    hall.part(COLUMN, [x, HEIGHT / 2 - 4, z - BAY / 2], STONE, MASONRY);
    for (const y of [-4, HEIGHT - 12]) stone([6.5, 4, 6.5], [x, y, z - BAY / 2], RED);
    hall.pipe(
      [
        [0.6 * x, 21, z],
        [0.6 * x, HEIGHT, z],
      ],
      0.15,
      '#222',
    );
    hall.part(LANTERN, [0.6 * x, 20, z], '#ffb060', GLOW);
  }
  hall.add(new PointLight({ position: [0, 19, z], color: '#ffc080', intensity: 45, range: 50 }));
}

function addRoof(hall: Kit, z: number, hasSkylight: boolean): void {
  const edge = HALF_WIDTH + 6;
  const slab = (left: number, right: number, depth = BAY + 1, middle = z): void =>
    void hall.block([right - left, 4, depth], [(left + right) / 2, HEIGHT - 4, middle], SLATE, MASONRY);
  if (!hasSkylight) return slab(-edge, edge);
  const { x, size } = SKYLIGHT;
  slab(-edge, x - size / 2);
  slab(x + size / 2, edge);
  for (const end of [-1, 1]) slab(x - size, x + size, (BAY + 1 - size) / 2, z + (end * (BAY + 1 + size)) / 4);
  hall.add(createShaft([x, HEIGHT - 2, z], 0.4 * size, [-7, 0, z], '#ffd0a0'));
}
