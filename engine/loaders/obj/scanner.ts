import { LoadError } from '../../core/errors.js';

const LINE_FEED = 10;
const RETURN = 13;
const SPACE = 32;
const HASH = 35;
const PLUS = 43;
const MINUS = 45;
const DOT = 46;
const SLASH = 47;
const ZERO = 48;
const BACKSLASH = 92;
const LETTER_E = 101;
const LOWER_CASE_BIT = 32;

const decoder = /* @__PURE__ */ new TextDecoder();

const POWERS_OF_TEN = /* @__PURE__ */ Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const LARGEST_FLOAT32 = 3.4e38;

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
/** How C libraries print NaN and infinity: `nan`, `-nan(ind)`, `inf`, `-1.#IND00`, `1.#QNAN0`. */
const NOT_FINITE = /^[+-]?(nan(\(\w*\))?|inf(inity)?|1\.#(ind|inf|[qs]nan)\d*)$/i;

/**
 * Reads the lines, words and numbers of a file straight from its bytes. It is fast because it makes no strings
 * for numbers, except for rare forms.
 */
export class Scanner {
  /** The physical line of the cursor, counted from 1. */
  line = 1;
  readonly url: string;
  private readonly bytes: Uint8Array;
  private at = 0;

  constructor(bytes: Uint8Array, url: string) {
    this.url = url;
    this.bytes = bytes;
    // With a line feed at the very end, the inner loops need no bounds check.
    if (bytes[bytes.length - 1] !== LINE_FEED) {
      this.bytes = new Uint8Array(bytes.length + 1);
      this.bytes.set(bytes);
      this.bytes[bytes.length] = LINE_FEED;
    }
    if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) this.at = 3;
  }

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  /** Skips the rest of this line. */
  nextLine(): void {
    const { bytes } = this;
    let at = this.lineEnd(this.at);
    if (bytes[at] === RETURN && bytes[at + 1] === LINE_FEED) at++;
    this.at = at + 1;
    this.line++;
  }

  /** Moves to the next word of the statement, across continued lines. False at its end or at a comment. */
  hasWord(): boolean {
    let byte = this.bytes[this.at];
    if (byte === SPACE) byte = this.bytes[++this.at];
    if (byte > HASH && byte !== BACKSLASH) return true;
    return byte !== LINE_FEED && byte !== RETURN && this.hasWordAfterBlanks();
  }

  /** The keyword at the cursor as `first * 256 + second`, in lower case; 0 if it has more than two letters. */
  shortKeyword(): number {
    const { bytes, at } = this;
    const first = (bytes[at] | LOWER_CASE_BIT) << 8;
    if (bytes[at + 1] <= SPACE) return first;
    return bytes[at + 2] <= SPACE ? first | bytes[at + 1] | LOWER_CASE_BIT : 0;
  }

  skip(count: number): void {
    this.at += count;
  }

  /** Takes everything up to the next blank. */
  word(): string {
    const start = this.at;
    while (this.bytes[this.at] > SPACE) this.at++;
    return this.textFrom(start);
  }

  /** Takes the rest of the statement, comment included. */
  rest(): string {
    let text = '';
    for (;;) {
      const start = this.at;
      this.at = this.lineEnd(start);
      const piece = this.textFrom(start).trimEnd();
      const isLastLine = this.at + 2 >= this.bytes.length;
      if (!piece.endsWith('\\') || piece.includes('#') || isLastLine) return (text + piece).trim();
      text += `${piece.slice(0, -1)} `;
      this.nextLine();
    }
  }

  /** Takes the comment at the cursor if it starts with `prefix`, and gives the word that follows. */
  commentWord(prefix: string): string | undefined {
    for (let i = 0; i < prefix.length; i++) {
      if (this.bytes[this.at + i] !== prefix.charCodeAt(i)) return undefined;
    }
    this.at += prefix.length;
    return this.hasWord() ? this.word() : undefined;
  }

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

  error(message: string, line = this.line): LoadError {
    // A non-breaking space would be invisible in a quoted message, so it is named.
    const unseen =
      'The line has a non-breaking space, as pasted text often does. Replace it with a plain one.';
    return new LoadError('LOAD_MALFORMED', message.includes('\u00a0') ? unseen : message, {
      url: this.url,
      line,
    });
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

  private textFrom(start: number): string {
    return decoder.decode(this.bytes.subarray(start, this.at));
  }

  private hasWordAfterBlanks(): boolean {
    for (;;) {
      const byte = this.bytes[this.at];
      if (byte === LINE_FEED || byte === RETURN) return false;
      if (byte <= SPACE) this.at++;
      else if (byte === BACKSLASH && this.continuesLine()) this.nextLine();
      else return byte !== HASH;
    }
  }

  private lineEnd(from: number): number {
    const { bytes } = this;
    let at = from;
    while (bytes[at] !== LINE_FEED && bytes[at] !== RETURN) at++;
    return at;
  }

  /** Whether only blanks follow the backslash at the cursor, and there is a line to continue on. */
  private continuesLine(): boolean {
    const end = this.lineEnd(this.at);
    const isBlank = this.bytes.subarray(this.at + 1, end).every((byte) => byte <= SPACE);
    return isBlank && end + 2 < this.bytes.length;
  }
}

function isDigit(byte: number): boolean {
  return byte >= ZERO && byte <= ZERO + 9;
}

/** A piece of a file for a message: short, and with no control characters. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);
}
