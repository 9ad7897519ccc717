import { invalid, type Owner } from './checks.js';

/**
 * A colour: sRGB as `'#3366cc'`, `'#36c'` or `0x3366cc`, or linear as `[r, g, b]`, which may exceed 1.
 * It always reads back as a frozen linear array.
 * @category Resources
 */
export type ColorInput = string | number | ArrayLike<number>;

/**
 * Linear red, green and blue, frozen.
 * @category Resources
 */
export type Color = readonly number[];

export const WHITE: Color = /* @__PURE__ */ Object.freeze([1, 1, 1]);
export const BLACK: Color = /* @__PURE__ */ Object.freeze([0, 0, 0]);

export function srgbToLinear(value: number): number {
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

export function linearToSrgb(value: number): number {
  return value <= 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055;
}

/**
 * A colour as linear red, green and blue, for where only numbers are taken: `custom`, or a geometry's `colors`.
 * @category Resources
 */
export function linearColor(color: ColorInput): Color {
  return toColor('linearColor', 'its argument', color);
}

export function toColor(owner: Owner, property: string, input: ColorInput): Color {
  if (input === WHITE || input === BLACK) return input as Color;
  const color = parse(input);
  if (color?.every((channel) => Number.isFinite(channel) && channel >= 0)) return Object.freeze(color);
  throw invalid(owner, property, "a colour such as '#3366cc', or linear [r, g, b] with no alpha", input);
}

function parse(input: ColorInput): number[] | null {
  if (typeof input === 'string') {
    const digits = /^#([\da-f]{3}|[\da-f]{6})$/i.exec(input.trim())?.[1];
    if (!digits) return null;
    return parse(parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16));
  }
  if (typeof input === 'number') {
    if (input !== (input & 0xffffff)) return null;
    return [16, 8, 0].map((shift) => srgbToLinear(((input >> shift) & 0xff) / 255));
  }
  const isRgb = input?.length === 3 || (input?.length === 4 && input[3] === 1);
  return isRgb ? [input[0], input[1], input[2]] : null;
}
