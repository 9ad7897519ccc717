import * as vec3 from 'gl-matrix/esm/vec3.js';
import { range } from '../maths/scalar.js';
import { ZERO, type Vec3 } from '../maths/vector.js';

const PIECES_PER_SPAN = 200;

/**
 * Evenly spaced points of a closed cubic B-spline, about `spacing` apart. It passes near its controls rather than
 * through them, and in return its curvature never jumps. Four controls in a line give a straight.
 */
export function sampleLoop(controls: readonly Vec3[], spacing: number): Vec3[] {
  const fine = range(0, controls.length * PIECES_PER_SPAN + 1).map((i) =>
    splineAt(controls, i / PIECES_PER_SPAN),
  );
  const travelled = [0];
  for (let i = 1; i < fine.length; i++)
    travelled.push(travelled[i - 1] + vec3.distance(fine[i - 1], fine[i]));
  const total = travelled.at(-1)!;
  const count = Math.round(total / spacing);
  let piece = 0;
  return range(0, count).map((i) => {
    const wanted = (total * i) / count;
    while (travelled[piece + 1] < wanted) piece++;
    const share = (wanted - travelled[piece]) / (travelled[piece + 1] - travelled[piece]);
    return vec3.lerp([], fine[piece], fine[piece + 1], share);
  });
}

function splineAt(controls: readonly Vec3[], place: number): Vec3 {
  const span = Math.floor(place);
  const t = place - span;
  const s = 1 - t;
  const weights = [s ** 3, 4 - 6 * t * t + 3 * t ** 3, 4 - 6 * s * s + 3 * s ** 3, t ** 3];
  return weights.reduce<Vec3>(
    (sum, weight, i) => vec3.scaleAndAdd([], sum, controls.at((span + i - 1) % controls.length)!, weight / 6),
    ZERO,
  );
}
