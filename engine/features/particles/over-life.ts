import { checkNumber, invalid, type Owner } from '../../core/checks.js';
import { toColor, type Color, type ColorInput } from '../../core/color.js';

const MOST_STOPS = 8;
/** No linear colour exceeds the half-float maximum, so a greater number must be a hexadecimal colour. */
const BRIGHTEST = 65504;

/**
 * One value, or up to eight that are evenly spaced from birth to death and blended between.
 * It always reads back as a frozen list.
 * @category Particles
 */
export type OverLife<T> = T | readonly T[];

export function numberStops(
  owner: Owner,
  property: string,
  value: OverLife<number>,
  max = Infinity,
): readonly number[] {
  const stops = checkStops(owner, property, Array.isArray(value) ? value : [value]);
  return Object.freeze(stops.map((stop) => checkNumber(owner, property, stop, 0, max)));
}

export function colorStops(owner: Owner, property: string, value: OverLife<ColorInput>): readonly Color[] {
  const isList = Array.isArray(value) && value.some((item) => typeof item !== 'number');
  if (!isList && Array.isArray(value) && value.some((item) => item > BRIGHTEST))
    throw invalid(owner, property, "one linear [r, g, b], or a list such as ['#ff0000', '#0000ff']", value);
  const stops = checkStops(owner, property, (isList ? value : [value]) as ColorInput[]);
  return Object.freeze(stops.map((stop) => toColor(owner, property, stop)));
}

export function largest(stops: readonly number[]): number {
  let most = 0;
  for (let i = 0; i < stops.length; i++) most = Math.max(most, stops[i]);
  return most;
}

function checkStops<T>(owner: Owner, property: string, stops: T[]): T[] {
  if (stops.length > 0 && stops.length <= MOST_STOPS) return Array.from(stops);
  throw invalid(owner, property, `one value, or a list of 1 to ${MOST_STOPS}`, stops);
}
