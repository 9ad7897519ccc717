import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { Texture } from 'scengine-ts';
import { mix, ramp } from '../../../common/paint.js';
import { billows, sky } from '../../../common/skies.js';

export const TOWARDS_SUN = vec3.normalize([], [-0.62, 0.27, -0.74]);
export const HAZE = [0.8, 0.44, 0.3];

export function sunset(): Texture {
  return sky(1024, (x, y, z) => {
    const sunward = 0.5 + 0.5 * vec3.dot([x, y, z], TOWARDS_SUN);
    if (y < 0) return mix(HAZE, [0.4, 0.17, 0.07], ramp(-0.02, -0.2, y));
    const blue = mix([0.16, 0.36, 0.62], [0.035, 0.1, 0.36], ramp(0.1, 0.65, y));
    const glow = mix(HAZE, [1.5, 0.72, 0.26], sunward ** 5 * ramp(0, 0.06, y));
    const clear = mix(blue, glow, Math.exp((6 * sunward ** 4 - 9) * y));
    const cloud =
      ramp(0.15, 1, billows((0.8 * x) / (y + 0.12), (1.7 * z) / (y + 0.12))) * ramp(0.02, 0.14, y);
    const clouded = mix(clear, mix([0.75, 0.4, 0.42], [1.7, 0.9, 0.45], sunward ** 3), 0.85 * cloud);
    return mix(clouded, [14, 9, 4], 0.05 * sunward ** 60 + ramp(0.9994, 0.9998, sunward));
  });
}
