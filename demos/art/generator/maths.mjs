export const add = (a, b) => a.map((value, i) => value + b[i]);
export const subtract = (a, b) => a.map((value, i) => value - b[i]);
export const scale = (a, factor) => a.map((value) => value * factor);
export const mix = (a, b, share) => a.map((value, i) => value + (b[i] - value) * share);
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
export const distance = (a, b) => Math.hypot(...subtract(a, b));
export const unit = (a) => scale(a, 1 / (Math.hypot(...a) || 1));
export const mean = (vectors) => scale(vectors.reduce(add), 1 / vectors.length);
export const range = (count) => Array.from({ length: count }, (_, i) => i);
export const clamp = (value, low = 0, high = 1) => Math.min(Math.max(value, low), high);
export const fract = (value) => value - Math.floor(value);

/** `'#ff8000'` as three numbers from 0 to 1, still in sRGB. */
export const rgb = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255);

/** A number from 0 to 1 that depends only on the whole numbers given. */
export function hash(...integers) {
  let state = 0x811c9dc5;
  for (const integer of integers) {
    state = Math.imul(state ^ integer, 0x9e3779b1);
    state ^= state >>> 15;
  }
  return (Math.imul(state, 0x2c1b3c6d) >>> 0) / 2 ** 32;
}

/** Smooth value noise, from 0 to 1. */
export function noise(x, y) {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const [across, down] = [x - left, y - top].map((t) => t * t * (3 - 2 * t));
  const row = (line) => hash(left, line) * (1 - across) + hash(left + 1, line) * across;
  return row(top) * (1 - down) + row(top + 1) * down;
}

/** A Catmull-Rom curve through rows of numbers, with `steps` rows for each span. */
export function curveThrough(rows, steps) {
  const row = (i) => rows[i] ?? (i < 0 ? mix(rows[1], rows[0], 2) : mix(rows.at(-2), rows.at(-1), 2));
  return range((rows.length - 1) * steps + 1).map((i) => {
    const span = Math.min(Math.floor(i / steps), rows.length - 2);
    const t = i / steps - span;
    const weights = [
      -t * (1 - t) ** 2,
      2 - 5 * t * t + 3 * t ** 3,
      t + 4 * t * t - 3 * t ** 3,
      t * t * (t - 1),
    ];
    return weights.map((weight, k) => scale(row(span - 1 + k), weight / 2)).reduce(add);
  });
}
