import { lerp } from './scalar.js';

export type Vec3 = readonly [number, number, number];

export const ZERO: Vec3 = [0, 0, 0];
export const RIGHT: Vec3 = [1, 0, 0];
export const UP: Vec3 = [0, 1, 0];
export const FORWARD: Vec3 = [0, 0, -1];

export function add(a: Vec3, b: Vec3): Vec3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function subtract(a: Vec3, b: Vec3): Vec3 {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function scale(v: Vec3, factor: number): Vec3 {
  return [v[0] * factor, v[1] * factor, v[2] * factor];
}

/** `start` + `way` x `amount`. */
export function moved(start: Vec3, way: Vec3, amount: number): Vec3 {
  return [start[0] + way[0] * amount, start[1] + way[1] * amount, start[2] + way[2] * amount];
}

export function mix(a: Vec3, b: Vec3, share: number): Vec3 {
  return [lerp(a[0], b[0], share), lerp(a[1], b[1], share), lerp(a[2], b[2], share)];
}

export function dot(a: Vec3, b: Vec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function length(v: Vec3): number {
  return Math.sqrt(dot(v, v));
}

export function distance(a: Vec3, b: Vec3): number {
  return length(subtract(a, b));
}

/** Zero stays zero. */
export function unit(v: Vec3): Vec3 {
  return scale(v, 1 / (length(v) || 1));
}

/** `v` without its part along a unit normal. */
export function flattened(v: Vec3, normal: Vec3): Vec3 {
  return moved(v, normal, -dot(v, normal));
}
