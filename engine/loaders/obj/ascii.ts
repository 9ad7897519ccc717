export const LINE_FEED = 10;
export const RETURN = 13;
export const SPACE = 32;
export const HASH = 35;
export const PLUS = 43;
export const MINUS = 45;
export const DOT = 46;
export const SLASH = 47;
export const ZERO = 48;
export const BACKSLASH = 92;
export const LETTER_E = 101;
export const LOWER_CASE_BIT = 32;

export function isDigit(byte: number): boolean {
  return byte >= ZERO && byte <= ZERO + 9;
}
