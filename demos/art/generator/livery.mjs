// The racer's paint. Each export colours one part, from a point on its skin, in metres.
import { clamp, fract, hash, mix, noise, rgb, scale } from './maths.mjs';

const WHITE = rgb('#eceae4');
const ORANGE = rgb('#ff5314');
const GRAPHITE = rgb('#30343e');
const BLACK = rgb('#111318');
const STEEL = rgb('#a9b0bb');
const BRASS = rgb('#d9a05a');
const CYAN = rgb('#35d2ff');
const SEAM = 0.008;

const within = (value, low, high) => value > low && value < high;
const lamp = (glow) => ({ color: BLACK, glow });
const slats = (value, pitch) => ({ color: mix(BLACK, STEEL, 0.4 * fract(value / pitch) ** 2) });

/** Cuts a colour into plates at the given values of `at`, with rivets, and wears its edges. */
function plated(color, { position: [x, y, z], side, edge }, at, seams) {
  const toSeam = Math.min(...seams.map((seam) => Math.abs(at - seam)));
  const plate = seams.filter((seam) => at > seam).length;
  const isRivet = Math.hypot(toSeam - 0.05, 0.14 * (fract((Math.abs(x) + y) / 0.14) - 0.5)) < 0.011;
  const tone = 1 - 0.07 * hash(plate, side) - 0.05 * noise(9 * (Math.abs(x) + y), 0.9 * z);
  const worn = mix(color, WHITE, edge < 0.014 ? 0.4 : 0);
  return { color: scale(worn, tone * (toSeam < SEAM ? 0.3 : 1) * (isRivet ? 0.6 : 1)) };
}

/** The signed distance to a rounded box about the origin. */
function toBox(x, y, halfWidth, halfHeight, corner) {
  const [dx, dy] = [Math.abs(x) - halfWidth + corner, Math.abs(y) - halfHeight + corner];
  return Math.hypot(Math.max(dx, 0), Math.max(dy, 0)) + Math.min(Math.max(dx, dy), 0) - corner;
}

/** The number 88, one unit high. It reads the same on the mirrored side. */
function isNumber(x, y) {
  return Math.abs(toBox(Math.abs(x) - 0.4, Math.abs(y) - 0.21, 0.25, 0.21, 0.13)) < 0.085;
}

export function hull(sample) {
  const { position, normal } = sample;
  const [x, y, z] = [Math.abs(position[0]), position[1], position[2]];
  const cockpit = Math.hypot(x / 0.5, Math.min(z + 0.2, 0) / 1.85);
  if (z > 2.84) return slats(y, 0.07);
  if (y > 0.1 && z < 0.5 && cockpit < 1) {
    if (within(z, -1.05, -0.7) && x < 0.2 && fract(z / 0.12) < 0.6) return lamp(ORANGE);
    return { color: cockpit < 0.9 ? BLACK : GRAPHITE };
  }
  if (within(normal[1], 0.5, 0.93) && within(z + y, 1.3, 2.3) && sample.edge > 0.06 && x > 0.45)
    return slats(z + y, 0.11);
  let color = WHITE;
  if (x < 0.13 || z + 2 * x < -2.5) color = ORANGE;
  else if (x < 0.19 && x > 0.16) color = GRAPHITE;
  if (y < -0.06 || z < -3.25) color = GRAPHITE;
  return plated(color, sample, z - 0.5 * x, [-2.9, -2.2, -1.3, -0.3, 0.55, 2.2]);
}

export function spine(sample) {
  const [x, , z] = sample.position;
  if (z < 0.46) return { color: GRAPHITE };
  if (Math.abs(x) < 0.025 && within(z, 1.1, 2.5)) return lamp(CYAN);
  if (Math.abs(x) < 0.06 && within(z, 1.04, 2.56)) return { color: BLACK };
  return plated(sample.normal[1] > 0.9 ? ORANGE : WHITE, sample, z, [0.95, 1.8]);
}

export function pod(sample) {
  const { position, normal, side, across } = sample;
  const [x, y, z] = position;
  if (z > 1.94) return { color: BLACK };
  const isFlank = side === 1 || side === 5;
  if (isFlank) {
    const fromMiddle = Math.abs(across - 0.5);
    if (within(z, -3.9, -1.3) && fromMiddle < 0.11 && fract(z / 1.3) > 0.04) return lamp(CYAN);
    if (within(z, -0.9, 1.5) && fromMiddle < 0.3) return slats(z + y, 0.13);
  }
  // Bands slant across the top, so that the pair of pods draws arrows.
  const slant = z - 1.5 * x + 2;
  let color = WHITE;
  if (slant < -2.9 || within(slant, -2.75, -2.55) || within(slant, -2.4, -2.32) || slant > 0.5)
    color = ORANGE;
  if (within(slant, 0.3, 0.42) || isFlank || normal[1] < -0.2 || z > 1.7 || z < -4.65) color = GRAPHITE;
  const hatch = toBox(x - 1.52, z + 1.65, 0.09, 0.3, 0.04);
  if (y > 0 && Math.abs(hatch) < SEAM) color = GRAPHITE;
  return plated(color, sample, z + 0.6 * y, [-4.2, -3.2, -2.2, -1, 0.1, 1.2]);
}

export function scoop(sample) {
  const { position, normal, edge } = sample;
  const [x, y, z] = position;
  if (normal[2] < -0.9)
    return toBox(x - 1.58, y - 0.4, 0.23, 0.18, 0.13) < 0 ? slats(x, 0.06) : { color: STEEL };
  if (normal[1] > 0.9 && within(z, 0.1, 0.8) && edge > 0.04) return slats(z, 0.1);
  return plated(z < -0.58 ? ORANGE : GRAPHITE, sample, z, [-0.58, -0.1]);
}

export function wing(sample) {
  const { position, side, across } = sample;
  const [x, , z] = position;
  const slant = x + 0.25 * z;
  let color = slant > 3.95 || within(slant, 3.76, 3.86) ? ORANGE : WHITE;
  if (side === 0 || side > 3 || isNumber((x - 2.82) / 0.5, (z - 1.42) / 0.5)) color = GRAPHITE;
  if (side === 3 && across > 0.1 && within(x, 2.3, 3.3))
    color = fract((x + z) / 0.24) < 0.5 ? GRAPHITE : ORANGE;
  if (side === 3 && across < 0.05) color = scale(color, 0.4);
  return plated(color, sample, x, [2.3, 3.3]);
}

export function fin(sample) {
  const { position, side } = sample;
  const [, y, z] = position;
  if (side === 4 && y > 0.9) return lamp(rgb('#ff3a20'));
  const slant = y - 0.2 * z;
  let color = slant > 0.86 || within(slant, 0.74, 0.8) ? WHITE : ORANGE;
  if (side === 0 || side === 8 || y > 1.64) color = GRAPHITE;
  return plated(color, sample, z - 0.9 * y, [1.3]);
}

export function bridge(sample) {
  const [x, , z] = sample.position;
  if (sample.side === 2 && within(x, 0.84, 1) && within(z, 0.4, 1.3)) {
    return fract(z / 0.15) < 0.5 ? lamp(scale(CYAN, 0.8)) : { color: BLACK };
  }
  return plated(GRAPHITE, sample, z, [0.2]);
}

export function helmet({ position: [x, y, z] }) {
  if (z < -0.09 && within(y, 0.6, 0.71)) return { color: BLACK };
  return { color: Math.abs(x) < 0.035 ? ORANGE : WHITE };
}

export function engine({ position: [x, y, z], side, across }) {
  const radius = Math.hypot(x - 1.62, y);
  if (radius < 0.372) return lamp(mix(WHITE, rgb('#0478b8'), clamp(radius / 0.33) ** 2));
  if (within(z, 2.37, 2.45)) return side % 3 === 0 ? { color: BLACK } : lamp(scale(CYAN, 0.8));
  if (z < 2.11) return slats(side + across, 0.5);
  if (z < 2.52) return { color: z < 2.31 ? BRASS : BLACK };
  // Petals, blued by heat towards their ends.
  const heated = mix(STEEL, rgb('#56598c'), clamp((z - 2.75) / 0.5));
  const isGap = Math.abs(z - 2.72) < SEAM || (z > 2.72 && fract((side + across) / 1.5) < 0.1);
  return { color: isGap ? BLACK : heated };
}

export function booster({ position: [x, y, z] }) {
  if (Math.hypot(x, y - 0.04) < 0.18) return lamp(CYAN);
  return { color: within(z, 3, 3.08) ? BRASS : STEEL };
}

export function lance({ position: [, , z] }) {
  if (z > 3.1) return lamp(rgb('#ff4a20'));
  if (within(z, 1.36, 1.5)) return lamp(CYAN);
  return { color: z < 1.36 || within(z, 2.8, 2.9) ? STEEL : GRAPHITE };
}
