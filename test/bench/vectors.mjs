// Plain-array vectors, for set-up code that is not timed or runs once a view.

export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const subtract = (a, b) => a.map((x, k) => x - b[k]);
export const unit = (v) => v.map((x) => x / Math.hypot(...v));

export function cross(a, b) {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}
