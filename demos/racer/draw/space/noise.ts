import { Random } from '../../../common/random.js';
import { lerp } from '../../maths/scalar.js';

/** Noise repeats after so many cells each way. */
export const PERIOD = 32;
const LAST = PERIOD - 1;

const random = new Random(5);
const VALUES = Float32Array.from({ length: PERIOD ** 3 }, () => random.between(-1, 1));

/** Smooth, from -1 to 1. */
export function noise(x: number, y: number, z: number): number {
  const i = Math.floor(x);
  const j = Math.floor(y);
  const k = Math.floor(z);
  const across = eased(x - i);
  const up = eased(y - j);
  return lerp(
    lerp(alongRow(i, j, k, across), alongRow(i, j + 1, k, across), up),
    lerp(alongRow(i, j, k + 1, across), alongRow(i, j + 1, k + 1, across), up),
    eased(z - k),
  );
}

/** Layers of noise, each twice as fine as the last and turned to hide the grid. About -1 to 1. */
export function clouds(x: number, y: number, z: number, layers: number): number {
  let sum = 0;
  for (let layer = 0, weight = 0.7; layer < layers; layer++, weight *= 0.6) {
    sum += weight * noise(x, y, z);
    const nextX = 1.4 * x - 0.7 * y + 1.4 * z;
    const nextY = 1.4 * x + 1.4 * y - 0.7 * z;
    z = -0.7 * x + 1.4 * y + 1.4 * z;
    x = nextX;
    y = nextY;
  }
  return sum;
}

function alongRow(i: number, j: number, k: number, share: number): number {
  const row = PERIOD * (PERIOD * (k & LAST) + (j & LAST));
  return lerp(VALUES[row + (i & LAST)], VALUES[row + ((i + 1) & LAST)], share);
}

function eased(t: number): number {
  return t * t * (3 - 2 * t);
}
