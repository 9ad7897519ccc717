import { Mesh, type Material } from 'scengine-ts';
import { octahedron } from '../common/octahedron.js';
import { Random } from '../common/random.js';

const CORE = '#ffd98a';
const ARMS = ['#ffb03a', '#ff8a2a', '#ff5a3c', '#ff4f8b', '#ffe2b0'];

/** A spiral of crystals about 250 m in radius, one plain mesh each. */
export function createGalaxy(count: number, material: Material): Mesh[] {
  const random = new Random(1);
  const geometry = octahedron();
  return Array.from({ length: count }, () => {
    const out = random.between() ** 0.85;
    const angle = random.pick([0, 2.09, 4.19]) + 5.2 * out ** 0.7;
    const scatter = (8 + 5 * out) * (random.between() < 0.25 ? 2.6 : 1);
    const position = [
      235 * out * Math.cos(angle) + scatter * random.bell(),
      (3 + 13 * Math.exp(-30 * out * out)) * random.bell(),
      235 * out * Math.sin(angle) + scatter * random.bell(),
    ];
    const size = 0.3 + 0.9 * random.between() ** 8;
    const tint = out < 0.2 + 0.09 * random.bell() ? CORE : random.pick(ARMS);
    const scale = [0.7, 1.3, 0.7].map((side) => side * size);
    return new Mesh(geometry, material, { position, rotation: random.rotation(), scale, tint });
  });
}
