import { Geometry, Mesh, UnlitMaterial } from 'scengine-ts';
import { Random } from './random.js';

/** Points of light all around, `distance` metres away. */
export function createStars(distance: number, count = 3000): Mesh {
  const random = new Random(3);
  const positions: number[] = [];
  const colors: number[] = [];
  for (let i = 0; i < count; i++) {
    const direction = [random.bell(), random.bell(), random.bell()];
    const brightness = 0.04 + 1.6 * random.between() ** 8;
    const warmth = random.between(-0.3, 0.3);
    positions.push(...direction.map((value) => (distance * value) / Math.hypot(...direction)));
    colors.push(brightness * (1 + warmth), brightness, brightness * (1 - warmth));
  }
  const material = new UnlitMaterial({ blend: 'additive', fog: false, pointSize: 1.5 * devicePixelRatio });
  return new Mesh(new Geometry({ positions, colors, mode: 'points' }), material, { name: 'stars' });
}
