import type { Texture } from 'scengine-ts';
import { compute, mix, ramp } from './paint.js';

/** The desert's haze, in linear light. */
export const HAZE = [0.86, 0.6, 0.44];

/** An equirectangular HDR image, from the light that comes from each direction. */
export function sky(width: number, lightFrom: (x: number, y: number, z: number) => number[]): Texture {
  return compute(width, width / 2, (u, v) => {
    const [around, level] = [2 * Math.PI * (u - 0.5), Math.sin(Math.PI * v)];
    return lightFrom(level * Math.cos(around), Math.cos(Math.PI * v), level * Math.sin(around));
  });
}

/** Late afternoon. The sun's disc is left to the `DirectionalLight` whose `direction` this takes. */
export function desertSky([sunX, sunY, sunZ]: readonly number[]): Texture {
  return sky(1024, (x, y, z) => {
    if (y < 0) return mix(HAZE, [0.42, 0.21, 0.1], ramp(0, -0.05, y));
    const sunward = 0.5 - 0.5 * (x * sunX + y * sunY + z * sunZ);
    const blue = mix([0.2, 0.45, 0.72], [0.07, 0.17, 0.52], ramp(0.1, 0.6, y));
    const clear = mix(blue, HAZE, Math.exp(-9 * y));
    // Clouds lie on a plane overhead, so they thin into streaks towards the horizon.
    const cloud = ramp(0.25, 1.1, billows(x / (y + 0.14), z / (y + 0.14))) * ramp(0.02, 0.14, y);
    const clouded = mix(clear, [1.15, 0.86, 0.72], 0.8 * cloud);
    return mix(clouded, [9, 6, 3], 0.06 * sunward ** 14 + 0.6 * sunward ** 300);
  });
}

/** A dim blue room, with a ring of soft boxes and one more overhead. */
export function studioSky(): Texture {
  return sky(256, (x, y, z) => {
    const room = mix([0.07, 0.08, 0.12], [0.2, 0.23, 0.32], ramp(-0.3, 0.3, y));
    const ring = ramp(0.45, 0.6, Math.cos(4 * Math.atan2(z, x))) * ramp(0.18, 0.13, Math.abs(y - 0.38));
    const overhead = ramp(0.92, 0.94, y);
    return mix(room, [1.7, 1.75, 1.9], ring + overhead);
  });
}

/** Indoors: warm light from one side and above, and a cool fill. */
export function hangarSky(): Texture {
  return sky(64, (x, y, z) => {
    const fill = mix([0.16, 0.16, 0.2], [0.3, 0.42, 0.68], ramp(-0.6, 0.4, y));
    return mix(fill, [3.6, 2.8, 2], ramp(0.6, 1, 0.7 * x + 0.7 * y + 0.14 * z));
  });
}

/** Waves that bend each other, from about -1.5 to 1.5. */
export function billows(x: number, y: number): number {
  let sum = 0;
  for (let size = 1; size > 0.05; size /= 2) {
    sum += size ** 0.8 * Math.sin(1.3 * x + 1.4 * Math.sin(0.9 * y)) * Math.cos(y + 4 * size);
    const turned = 1.6 * x - 1.2 * y + 1;
    y = 1.2 * x + 1.6 * y;
    x = turned;
  }
  return sum;
}
