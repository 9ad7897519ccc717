import { Geometry, icosphere, Mesh, Node, StandardMaterial } from 'scengine-ts';
import { octahedron } from '../common/octahedron.js';
import { Random } from '../common/random.js';
import surface from './rock.glsl';
import { TRACK } from './track.js';

/** The layer of the rocks that never look larger than a few pixels, which a slow renderer can leave out. */
export const DUST = 2;

const TINTS = ['#b08d74', '#8f7a72', '#c9ab8c', '#77748a', '#a9694c'];

/** The planet's rings, with one plain mesh for every rock. Nothing here asks for batching. */
export function createRings(count: number): Node {
  const random = new Random(11);
  const stone = new StandardMaterial({ roughness: 0.9, specular: 0.3, surface });
  const [grit, pebble, boulder] = [octahedron(), icosphere({ detail: 0 }), icosphere({ detail: 1 })].map(
    rock,
  );
  const rings = new Node({ name: 'rings' });
  for (let made = 0; made < count;) {
    const radius = random.between(520, 880);
    const height = 2.2 * random.bell() * (random.between() < 0.06 ? 6 : 1);
    const size = 0.22 * random.between(0.002, 1) ** -0.5;
    const fromTrack = Math.hypot(radius - TRACK.radius, height - TRACK.height);
    const isInGap = random.between() > 0.65 + 0.5 * Math.cos((radius - TRACK.radius) / 13);
    if (isInGap || fromTrack < TRACK.clearance + 1.5 * size) continue;

    const angle = random.between(0, 2 * Math.PI);
    // Only rocks that will pass close by, for their size, need the finer shapes.
    const largest = size / fromTrack;
    rings.add(
      new Mesh(largest > 0.055 ? boulder : largest > 0.012 ? pebble : grit, stone, {
        position: [radius * Math.cos(angle), height, radius * Math.sin(angle)],
        rotation: random.rotation(),
        scale: [size * random.between(0.9, 1.4), size * random.between(0.65, 1), size],
        tint: random.pick(TINTS),
        layers: largest < 0.016 && size < 1.1 ? DUST : 1,
      }),
    );
    made++;
  }
  return rings;
}

/** A dented ball. */
function rock({ positions, indices }: Geometry): Geometry {
  const dented = positions.map((value, i) => {
    const [x, y, z] = positions.subarray(i - (i % 3));
    return value * (1 + 0.2 * Math.sin(3 * x + 1) * Math.cos(4 * y) + 0.09 * Math.sin(7 * z + 5 * x));
  });
  return new Geometry({ positions: dented, indices });
}
