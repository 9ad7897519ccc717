// The formulas are those of glTF 2.0, appendix C.
import { mix, shares } from './mix.js';
import type { Track } from './track.js';

/** A time in an object, since V8 would box a float argument on the heap. */
interface Moment {
  readonly time: number;
}

/**
 * Fills `out` with a track's value. Before the first key and after the last, it is that key's.
 * @param guess The key that the last call returned, which is mostly still the right one.
 * @returns The last key that is not after the moment, or else 0.
 */
export function sample(out: Float64Array, track: Track, moment: Moment, guess: number): number {
  const { times, values, size, interpolation } = track;
  const key = keyAt(times, moment, guess);
  if (interpolation === 'step' || key === times.length - 1 || moment.time <= times[key]) {
    copyKey(out, track, key);
  } else if (interpolation === 'cubic') {
    sampleSpline(out, track, moment, key);
  } else {
    shares[1] = (moment.time - times[key]) / (times[key + 1] - times[key]);
    shares[0] = 1 - shares[1];
    mix(out, values, size * key, values, size * (key + 1), track.property === 'rotation');
  }
  return key;
}

function keyAt(times: Float64Array, { time }: Moment, guess: number): number {
  let low = 0;
  let high = times.length - 1;
  if (times[guess] <= time) {
    low = guess;
    if (guess + 2 <= high && time < times[guess + 2]) high = guess + 1;
  }
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

function copyKey(out: Float64Array, { values, size, interpolation }: Track, key: number): void {
  const at = size * (interpolation === 'cubic' ? 3 * key + 1 : key);
  for (let i = 0; i < size; i++) out[i] = values[at + i];
}

function sampleSpline(out: Float64Array, track: Track, { time }: Moment, key: number): void {
  const { times, values, size } = track;
  const span = times[key + 1] - times[key];
  const t = (time - times[key]) / span;
  const ofEnd = t * t * (3 - 2 * t);
  const ofStartSlope = span * t * (t - 1) * (t - 1);
  const ofEndSlope = span * t * t * (t - 1);
  let squaredLength = 0;
  // The layout is: start value, its out-tangent, the end's in-tangent, end value.
  for (let i = 0, at = size * (3 * key + 1); i < size; i++, at++) {
    const slopes = ofStartSlope * values[at + size] + ofEndSlope * values[at + 2 * size];
    out[i] = (1 - ofEnd) * values[at] + ofEnd * values[at + 3 * size] + slopes;
    squaredLength += out[i] * out[i];
  }
  if (track.property !== 'rotation') return;
  // Halfway from q to -q lies the zero quaternion, which cannot be normalised.
  if (squaredLength === 0) return copyKey(out, track, key);
  for (let i = 0; i < 4; i++) out[i] /= Math.sqrt(squaredLength);
}
