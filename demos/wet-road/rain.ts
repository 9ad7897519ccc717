import { Geometry, Mesh, UnlitMaterial } from 'scengine-ts';
import { motion } from '../common/pacing.js';
import { Random } from '../common/random.js';
import vertex from './rain.glsl';

/** Streaks that fall through a box around the racer. */
export function createRain(): Mesh {
  const random = new Random(9);
  const positions: number[] = [];
  const uvs: number[] = [];
  for (let i = 0; i < 1500; i++) {
    const start = [random.between(-14, 14), random.between(0, 12), random.between(-25, 20)];
    positions.push(...start, ...start);
    uvs.push(0, 0, 0, 1);
  }
  const material = new UnlitMaterial({
    color: [0.05, 0.065, 0.1],
    blend: 'additive',
    vertex,
    uniforms: { speed: 11 * motion },
    boundsPadding: 1,
  });
  return new Mesh(new Geometry({ positions, uvs, mode: 'lines' }), material, { name: 'rain' });
}
