// What gl-matrix lacks for vectors. The racer gives gl-matrix `[]` to write into: its own `create` and `clone`
// make 32-bit arrays, which would round the simulation at every step.
import type { ReadonlyVec3 } from 'gl-matrix';
import * as vec3 from 'gl-matrix/esm/vec3.js';

export type Vec3 = ReadonlyVec3;

export const ZERO: Vec3 = [0, 0, 0];
export const RIGHT: Vec3 = [1, 0, 0];
export const UP: Vec3 = [0, 1, 0];
export const FORWARD: Vec3 = [0, 0, -1];

/** `v` without its part along a unit normal. */
export function flattened(v: Vec3, normal: Vec3): Vec3 {
  return vec3.scaleAndAdd([], v, normal, -vec3.dot(v, normal));
}

/** The unit vector from one point towards another, or zero where they are the same. */
export function directionBetween(from: Vec3, to: Vec3): Vec3 {
  const offset = vec3.subtract([], to, from);
  return vec3.normalize(offset, offset);
}
