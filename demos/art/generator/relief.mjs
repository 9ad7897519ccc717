// The three images of the wood relief: planks, a winged compass rose to carve in them, and a pool of light.
import { clamp, fract, hash, mix, noise, range, rgb } from './maths.mjs';
import { encodeTGA } from './tga.mjs';

const [WIDTH, HEIGHT, LIGHT_SIZE] = [640, 480, 900];
const SHADES = 20;
/** Strokes on a grid 4 wide and 6 high, as pairs of digits. */
const LETTERS = {
  S: '41 30 10 01 02 13 33 44 45 36 16 05',
  C: '41 30 10 01 05 16 36 45',
  E: '40 00 03 33 03 06 46',
  N: '06 00 46 40',
  G: '41 30 10 01 05 16 36 45 43 23',
  I: '10 30 20 26 16 36',
};
const WORD = [...'SCENGINE'].map((letter) =>
  LETTERS[letter].split(' ').map((pair) => [...pair].map((digit) => 8 * digit)),
);

export function reliefFiles() {
  const palette = range(SHADES).map((i) => mix(rgb('#b85a20'), rgb('#ffc884'), i / (SHADES - 1)));
  // Black is high.
  const depthAt = (x, y) => 255 * (1 - clamp(carvingAt(x + 0.5 - WIDTH / 2, y + 0.5 - HEIGHT / 2)));
  return {
    'relief-wood.tga': encodeTGA(WIDTH, HEIGHT, (x, y) => (SHADES - 1) * clamp(woodAt(x, y)), palette),
    'relief-height.tga': encodeTGA(WIDTH, HEIGHT, depthAt),
    // Fewer levels make longer runs, and the grain hides the steps.
    'relief-light.tga': encodeTGA(LIGHT_SIZE, LIGHT_SIZE, (x, y) => 3 * Math.round(85 * lightAt(x, y))),
  };
}

function lightAt(x, y) {
  const away = Math.hypot(x - LIGHT_SIZE / 2, y - LIGHT_SIZE / 2) / (LIGHT_SIZE / 2);
  return clamp(1 - away ** 4) * clamp(1.22 * Math.exp(-1.9 * away));
}

function woodAt(x, y) {
  const plank = Math.floor(y / 160);
  const rings = fract(y / 26 + 5 * noise(x / 330 + 9 * plank, y / 75) + 0.25 * noise(x / 45, y / 14));
  const lateWood = rings < 0.8 ? (rings / 0.8) ** 3 : (1 - rings) / 0.2;
  const joint = y > 0 && y % 160 === 0 ? 0.6 : 0;
  return 0.62 + 0.14 * hash(plank) - 0.3 * lateWood + 0.22 * noise(x / 60, y / 1.3) - joint;
}

/** The height, from 0 to 1, at a point in pixels from the middle. */
function carvingAt(x, y) {
  const toEdge = Math.min(WIDTH / 2 - Math.abs(x), HEIGHT / 2 - Math.abs(y));
  const frame = Math.max(rounded(7 - Math.abs(toEdge - 16), 7), 0.5 * rounded(3 - Math.abs(toEdge - 31), 3));
  const isInMedal = Math.hypot(x, y + 55) < 112;
  return Math.max(
    frame,
    isInMedal ? medalAt(x, y + 55) : wingAt(Math.abs(x), y + 55),
    wordAt(x + 205, y - 104),
  );
}

/** A shoulder that rises from 0 to 1 over `width` pixels inside an edge. */
const rounded = (inside, width) => Math.sin((Math.PI / 2) * clamp(inside / width));

/** Coordinates along and across the nearest of `count` spokes. */
function spoke(x, y, count, offset = 0) {
  const turn =
    ((fract((count * Math.atan2(y, x)) / (2 * Math.PI) + 0.5 + offset) - 0.5) * 2 * Math.PI) / count;
  return [Math.hypot(x, y) * Math.cos(turn), Math.hypot(x, y) * Math.abs(Math.sin(turn))];
}

function medalAt(x, y) {
  const radius = Math.hypot(x, y);
  const ring = (middle, half) => rounded(half - Math.abs(radius - middle), half);
  const points = (count, offset, length) => {
    const [along, across] = spoke(x, y, count, offset);
    const inside = 0.17 * (length - along) - across;
    return 0.5 * rounded(inside, 2) + 0.5 * clamp(inside / 11);
  };
  const [along, across] = spoke(x, y, 36);
  const beads = rounded(5.5 - Math.hypot(along - 92, across), 5);
  const star = Math.max(points(4, 0, 86), 0.7 * points(4, 0.5, 76));
  return Math.max(ring(106, 6), beads, 0.45 * ring(62, 2.5), star * rounded(Math.abs(radius - 11), 3));
}

/** Two fans of feathers, the short ones over the long. */
function wingAt(x, y) {
  // Each part sinks towards the edge of those above it, so the height has no steps.
  let uncovered = rounded(Math.hypot(x, y) - 112, 4);
  for (const [count, length, width] of [
    [6, 0.62, 11],
    [8, 1, 15],
  ]) {
    for (const i of range(count)) {
      const share = i / (count - 1);
      const [angle, reach] = [-0.42 + 1.35 * share, length * (228 - 95 * share ** 0.8) + 18 * (1 - length)];
      const along = (x - 62) * Math.cos(angle) + (y + 4) * Math.sin(angle);
      const across = (y + 4) * Math.cos(angle) - (x - 62) * Math.sin(angle) + 0.0007 * along ** 2;
      const half =
        width *
        clamp(along / 90) *
        Math.min(1 - (1 - (reach - along) / 45) * Math.abs(1 - (reach - along) / 45), 1);
      const inside = half - Math.abs(across);
      if (along > 0 && inside > 0)
        return uncovered * rounded(inside, 4) * (0.75 + 0.25 * rounded(Math.abs(across), 3));
      if (along > 0) uncovered = Math.min(uncovered, rounded(-inside, 4));
    }
  }
  return 0;
}

function wordAt(x, y) {
  const index = Math.floor((x + 11) / 54);
  const strokes = WORD[index] ?? [];
  const distances = strokes.slice(1).map((to, i) => toSegment([x - 54 * index, y], strokes[i], to));
  return rounded(6.5 - Math.min(...distances), 4);
}

function toSegment([x, y], [fromX, fromY], [toX, toY]) {
  const [dx, dy] = [toX - fromX, toY - fromY];
  const share = clamp(((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy));
  return Math.hypot(x - fromX - share * dx, y - fromY - share * dy);
}
