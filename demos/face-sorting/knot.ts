import { Geometry } from 'scengine-ts';

const RINGS = 300;
const SIDES = 20;
const TURN = 2 * Math.PI;
const HUES = [[1, 0.42, 0.01], [0.9, 0.02, 0.2], [0.14, 0.04, 0.9], [0.01, 0.65, 0.8]]; // prettier-ignore

/** A tube along a (3, 4) torus knot, about 1 m in radius, whose colour changes along it. */
export function knot(tube = 0.165): Geometry {
  const positions: number[] = [];
  const colors: number[] = [];
  const indices: number[] = [];
  for (let ring = 0; ring < RINGS; ring++) {
    const t = (TURN * ring) / RINGS;
    const [before, center, after] = [t - 0.01, t, t + 0.01].map(path);
    const forward = after.map((value, axis) => value - before[axis]);
    const right = unitCross(forward, [0, 0, 1]);
    const up = unitCross(forward, right);
    const hue = hueAt((HUES.length * ring) / RINGS);
    for (let side = 0; side < SIDES; side++) {
      const [x, y] = [Math.cos, Math.sin].map((wave) => tube * wave((TURN * side) / SIDES));
      positions.push(...center.map((value, axis) => value + x * right[axis] + y * up[axis]));
      colors.push(...hue);
    }
  }
  // In strips along the tube, which is as good an order as any other.
  const at = (ring: number, side: number): number => (ring % RINGS) * SIDES + (side % SIDES);
  for (let side = 0; side < SIDES; side++) {
    for (let ring = 0; ring < RINGS; ring++) {
      indices.push(at(ring, side), at(ring, side + 1), at(ring + 1, side + 1));
      indices.push(at(ring, side), at(ring + 1, side + 1), at(ring + 1, side));
    }
  }
  return new Geometry({ name: 'knot', positions, colors, indices });
}

function hueAt(place: number): number[] {
  const [from, to] = [0, 1].map((step) => HUES[(Math.floor(place) + step) % HUES.length]);
  return from.map((value, channel) => value + (to[channel] - value) * (place % 1));
}

function path(t: number): number[] {
  const radius = 0.67 + 0.3 * Math.cos(4 * t);
  return [radius * Math.sin(3 * t), radius * Math.cos(3 * t), 0.32 * Math.sin(4 * t)];
}

function unitCross(a: number[], b: number[]): number[] {
  const cross = [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
  return cross.map((value) => value / Math.hypot(...cross));
}
