import { cylinder, PointLight, sphere, StandardMaterial, Text } from 'scengine-ts';
import { GLOW, type Kit } from '../../../common/kit.js';
import { HALL } from '../../courses/caverns.js';
import type { Path } from '../../courses/path.js';
import { range } from '../../maths/scalar.js';
import { kitAt } from '../surface/furniture.js';

/** In metres. */
const BAY = 30;
const HALF_WIDTH = 36;
const HEIGHT = 44;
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
  for (const z of range(BAY / 2, length, BAY)) addBay(hall, -z);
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
  stone([2 * HALF_WIDTH + 12, 4, BAY + 1], [0, HEIGHT - 4, z], SLATE);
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
  hall.add(new PointLight({ position: [0, 19, z], color: '#ffc080', intensity: 70, range: 50 }));
}
