import { checkChoice, invalid, type Owner } from '../core/checks.js';
import { optionsOf, rejectUnknownOptions } from '../core/options.js';
import { Material } from '../resources/material.js';
import { Node } from '../scene/node.js';
import { kindOfProperty } from './properties.js';

/**
 * A part of a node's transform, its morph weights, `'visible'`, or the name of a number or colour of a light, camera or
 * material, such as `'intensity'` or `'mapTransforms.map.offset'`.
 * @category Animation
 */
export type TrackProperty = 'position' | 'rotation' | 'scale' | 'morphWeights' | (string & {});

/** @category Animation */
export type Interpolation = 'step' | 'linear' | 'cubic';

/** @category Animation */
export interface TrackOptions {
  /** A node, which also stands for its clones, or the name of one under the player's root. Or a material. */
  target: Node | Material | string;
  property: TrackProperty;
  /** The time of each key, in seconds, in order. */
  times: ArrayLike<number>;
  /**
   * A flat array with the numbers of each key in turn, such as xyz, a quaternion or the morph weights. With `'cubic'`, each key
   * has three of those: the slope per second before it, its value, and the slope after it.
   */
  values: ArrayLike<number>;
  /** Default `'linear'`, which turns rotations the short way at a steady rate. */
  interpolation?: Interpolation;
}

/**
 * The keys of one property of one node or material. Its arrays are for reading.
 * @category Animation
 */
export interface Track extends Readonly<Required<TrackOptions>> {
  readonly times: Float64Array;
  readonly values: Float64Array;
  /** How many numbers make one value. */
  readonly size: number;
}

const INTERPOLATIONS = ['step', 'linear', 'cubic'] as const;
const SIZES: Partial<Record<string, number>> = { position: 3, rotation: 4, scale: 3 };

export function isPoseProperty(property: TrackProperty): boolean {
  return property === 'morphWeights' || Object.hasOwn(SIZES, property);
}

/** How many numbers make one value of any property but morph weights. */
export function sizeOfProperty(property: TrackProperty): number {
  return SIZES[property] ?? kindOfProperty(property)![0];
}

/** Checks a track and copies its arrays. */
export function makeTrack(owner: Owner, options: TrackOptions): Track {
  const { target, property, times, values, interpolation = 'linear', ...rest } = optionsOf(owner, options);
  // A `Track` from another clip is accepted too, so its `size` is ignored.
  rejectUnknownOptions(owner, { ...rest, size: undefined });
  if (
    !(target instanceof Node || target instanceof Material) &&
    (typeof target !== 'string' || target === '')
  ) {
    throw invalid(owner, 'target', "a Node, a node's name or a Material", target);
  }
  if (!isPoseProperty(property) && !kindOfProperty(property))
    throw invalid(
      owner,
      'property',
      '"position", "rotation", "scale", "morphWeights", or a number or colour of a light, camera or material',
      property,
    );
  checkChoice(owner, 'interpolation', interpolation, INTERPOLATIONS);

  const keys = finiteCopy(owner, 'times', times);
  if (keys.some((time, key) => key > 0 && time < keys[key - 1])) {
    throw invalid(owner, 'times', 'in rising order', times);
  }
  const numbers = finiteCopy(owner, 'values', values);
  const count = keys.length * (interpolation === 'cubic' ? 3 : 1);
  const size = property === 'morphWeights' ? Math.ceil(numbers.length / count) : sizeOfProperty(property);
  if (numbers.length !== count * size) {
    const wanted = `${count * size} numbers, for ${keys.length} ${interpolation} keys of ${property}`;
    throw invalid(owner, 'values', wanted, numbers.length);
  }
  if (property === 'rotation') normaliseKeys(owner, numbers, interpolation);
  return Object.freeze({ target, property, times: keys, values: numbers, interpolation, size });
}

function finiteCopy(owner: Owner, property: string, values: ArrayLike<number>): Float64Array {
  const copy = values?.length > 0 ? new Float64Array(values) : null;
  if (copy?.every(Number.isFinite)) return copy;
  throw invalid(owner, property, 'a flat array of one or more finite numbers', values);
}

/** Files hold rounded quaternions, and slerp needs unit ones. */
function normaliseKeys(owner: Owner, values: Float64Array, interpolation: Interpolation): void {
  const [first, stride] = interpolation === 'cubic' ? [4, 12] : [0, 4];
  for (let at = first; at < values.length; at += stride) {
    const length = Math.hypot(values[at], values[at + 1], values[at + 2], values[at + 3]);
    if (length === 0) throw invalid(owner, 'each rotation', 'a quaternion [x, y, z, w]', [0, 0, 0, 0]);
    for (let i = 0; i < 4; i++) values[at + i] /= length;
  }
}
