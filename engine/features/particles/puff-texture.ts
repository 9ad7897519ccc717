import { Texture } from '../textures/public-classes.js';

const SIDE = 128;
const OCTAVES = 4;

let shared: Texture | undefined;

/** A ragged white cloud, for fire and smoke. It is made on first use. */
export function puffTexture(): Texture {
  if (shared) return shared;
  const data = new Uint8Array(4 * SIDE * SIDE);
  for (let texel = 0; texel < SIDE * SIDE; texel++) {
    const x = (2 * ((texel % SIDE) + 0.5)) / SIDE - 1;
    const y = (2 * (Math.floor(texel / SIDE) + 0.5)) / SIDE - 1;
    const billow = billowAt(2.2 * x, 2.2 * y);
    const body = Math.max(1 - x * x - y * y, 0);
    data.fill(255 * Math.min(0.45 + 0.75 * billow, 1), 4 * texel, 4 * texel + 3);
    data[4 * texel + 3] = 255 * ease(body * (0.25 + 1.7 * billow) - 0.15);
  }
  return (shared = new Texture({ width: SIDE, height: SIDE, data }, { name: 'puff', wrap: 'clamp' }));
}

/** Fractal value noise, from 0 to 1. */
function billowAt(x: number, y: number): number {
  let sum = 0;
  for (let octave = 0; octave < OCTAVES; octave++) {
    const frequency = 2.1 ** octave;
    sum += noiseAt(frequency * x + 7.3 * octave, frequency * y + 0.4) / 2 ** (octave + 1);
  }
  return sum;
}

function noiseAt(x: number, y: number): number {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const along = (line: number): number => mix(hash(column, line), hash(column + 1, line), ease(x - column));
  return mix(along(row), along(row + 1), ease(y - row));
}

function hash(column: number, row: number): number {
  return Math.abs(9173.7 * Math.sin(41.3 * column + 97.9 * row + 1)) % 1;
}

function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

function ease(value: number): number {
  const share = Math.min(Math.max(value, 0), 1);
  return share * share * (3 - 2 * share);
}
