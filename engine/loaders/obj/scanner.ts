import {
  BACKSLASH,
  DOT,
  HASH,
  isDigit,
  LETTER_E,
  LOWER_CASE_BIT,
  MINUS,
  PLUS,
  SLASH,
  SPACE,
  ZERO,
} from './ascii.js';
import { quote, WordScanner } from './word-scanner.js';

const POWERS_OF_TEN = /* @__PURE__ */ Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const LARGEST_FLOAT32 = 3.4e38;

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
/** How C libraries print NaN and infinity: `nan`, `-nan(ind)`, `inf`, `-1.#IND00`, `1.#QNAN0`. */
const NOT_FINITE = /^[+-]?(nan(\(\w*\))?|inf(inity)?|1\.#(ind|inf|[qs]nan)\d*)$/i;

/** Reads numbers straight from the bytes. It is fast because it makes no strings, except for rare forms of number. */
export class Scanner extends WordScanner {
  /**
   * Takes up to `most` numbers into `out`, and tells how many there were. One that the exporter printed as NaN or
   * infinity, or that float32 cannot hold, is NaN.
   */
  numbers(out: Float64Array, offset: number, most: number): number {
    let count = 0;
    for (; count < most && this.hasWord(); count++) {
      const { bytes } = this;
      let at = this.at;
      const sign = bytes[at] === MINUS ? -1 : 1;
      if (sign < 0) at++;
      const start = at;
      let digits = 0;
      let point = -1;
      let byte = bytes[at];
      for (; ; byte = bytes[++at]) {
        if (isDigit(byte)) digits = digits * 10 + (byte - ZERO);
        else if (byte === DOT && point < 0) point = at;
        else break;
      }
      let decimals = point < 0 ? 0 : at - point - 1;
      const isShort = at - start > (point < 0 ? 0 : 1) && at - start < POWERS_OF_TEN.length;
      if (
        (byte | LOWER_CASE_BIT) === LETTER_E &&
        isDigit(bytes[at + 2]) &&
        (bytes[at + 1] === MINUS || bytes[at + 1] === PLUS)
      ) {
        const exponentSign = bytes[at + 1] === MINUS ? -1 : 1;
        let exponent = 0;
        for (at += 2; isDigit(bytes[at]); at++) exponent = exponent * 10 + (bytes[at] - ZERO);
        decimals -= exponentSign * exponent;
      }
      if (isShort && bytes[at] <= SPACE && decimals >= 0 && decimals < POWERS_OF_TEN.length) {
        out[offset + count] = (sign * digits) / POWERS_OF_TEN[decimals];
        this.at = at;
      } else {
        out[offset + count] = this.rareNumber();
      }
    }
    return count;
  }

  /** Takes a whole number that is part of a corner, such as `7/-1/3`. */
  index(): number {
    const { bytes } = this;
    let at = this.at;
    let byte = bytes[at];
    const isNegative = byte === MINUS;
    if (isNegative) byte = bytes[++at];
    const start = at;
    let value = 0;
    for (; isDigit(byte); byte = bytes[++at]) value = (Math.imul(value, 10) + byte - ZERO) | 0;
    if (at === start || at - start > 9 || (byte > SPACE && byte !== SLASH)) return this.rareIndex();
    this.at = at;
    return isNegative ? -value | 0 : value;
  }

  /**
   * The fast path for corners that are a single space and a position index from 1 to `highest`, as in large
   * 3D scans. Writes zero-based indices into `out`, from `start` up to at most `end`. Stops before any other
   * corner, and returns the next place in `out`.
   */
  plainCorners(out: Int32Array, start: number, end: number, highest: number): number {
    const { bytes } = this;
    let taken = this.at;
    let count = start;
    while (count < end && bytes[taken] === SPACE) {
      let at = taken + 1;
      let value = 0;
      for (; isDigit(bytes[at]); at++) value = (Math.imul(value, 10) + bytes[at] - ZERO) | 0;
      if (bytes[at] > SPACE || at - taken > 10 || value === 0 || value > highest) break;
      out[count++] = value - 1;
      taken = at;
    }
    this.at = taken;
    return count;
  }

  /** Takes a slash if there is one, and tells whether an index follows it. */
  hasIndexAfterSlash(): boolean {
    if (this.bytes[this.at] !== SLASH) return false;
    const byte = this.bytes[++this.at];
    return byte > SPACE && byte !== SLASH;
  }

  private rareNumber(): number {
    const word = this.value();
    if (NUMBER.test(word)) return Math.abs(Number(word)) <= LARGEST_FLOAT32 ? Number(word) : NaN;
    if (NOT_FINITE.test(word)) return NaN;
    const remedy = word.includes(',')
      ? 'Write decimals with a point, and put only blanks between numbers.'
      : 'Correct it, or export the model again.';
    throw this.error(`${quote(word)} is not a number. ${remedy}`);
  }

  private rareIndex(): number {
    const word = this.value(SLASH);
    if (/^[+-]?\d{1,9}$/.test(word)) return Number(word);
    throw this.error(
      `${quote(word || this.word())} is not an index. Write corners as 1, 1/2, 1//3 or 1/2/3.`,
    );
  }

  /** Takes a word that a comment or a backslash may follow with no space. The `#` of `1.#INF` starts no comment. */
  private value(end = SPACE): string {
    const { bytes } = this;
    const start = this.at;
    for (let byte = bytes[start]; byte > SPACE && byte !== end; byte = bytes[++this.at]) {
      if (byte === BACKSLASH && this.at > start) break;
      if (byte === HASH && bytes[this.at - 1] !== DOT) break;
    }
    return this.textFrom(start);
  }
}
