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
const NINE = 57;
const BACKSLASH = 92;
const LETTER_E = 101;
const LOWER_CASE_BIT = 32;

const POWERS_OF_TEN = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
const LARGEST_FLOAT32 = 3.4e38;

/** How C libraries print NaN and infinity: `nan`, `-nan(ind)`, `inf`, `-1.#IND00`, `1.#QNAN0`. */
const NOT_FINITE = /^[+-]?(nan(\(\w*\))?|inf(inity)?|1\.#(ind|inf|[qs]nan)\d*)$/i;

const decoder = /* @__PURE__ */ new TextDecoder();

/** Reads words and numbers straight from a file's bytes. Making no strings is where the speed comes from. */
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
    for (;;) {
      const byte = this.bytes[this.at];
      if (byte > SPACE) {
        if (byte !== BACKSLASH || !this.continuesLine()) return byte !== HASH;
        this.nextLine();
      } else if (byte === LINE_FEED || byte === RETURN) {
        return false;
      } else {
        this.at++;
      }
    }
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
    return decoder.decode(this.bytes.subarray(start, this.at));
  }

  /** Takes the rest of the statement, comment included. */
  rest(): string {
    let text = '';
    for (;;) {
      const start = this.at;
      this.at = this.lineEnd(start);
      const piece = decoder.decode(this.bytes.subarray(start, this.at)).trimEnd();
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

  /** Takes a number. Where the exporter printed NaN or infinity, or float32 cannot hold it, it is NaN. */
  number(): number {
    const { bytes } = this;
    let at = this.at;
    let byte = bytes[at];
    const sign = byte === MINUS ? -1 : 1;
    if (byte === MINUS || byte === PLUS) byte = bytes[++at];

    let digits = 0;
    let decimals = 0;
    let value = 0;
    for (; byte >= ZERO && byte <= NINE; byte = bytes[++at], digits++) value = value * 10 + (byte - ZERO);
    if (byte === DOT) {
      for (byte = bytes[++at]; byte >= ZERO && byte <= NINE; byte = bytes[++at]) {
        // Later decimals are finer than float32 can hold, unless all before them were zero.
        if (value >= 1e15) continue;
        value = value * 10 + (byte - ZERO);
        decimals++;
      }
    }
    if (digits + decimals === 0) return this.oddNumber();

    if ((byte | LOWER_CASE_BIT) === LETTER_E) {
      byte = bytes[++at];
      const exponentSign = byte === MINUS ? -1 : 1;
      if (byte === MINUS || byte === PLUS) byte = bytes[++at];
      if (byte < ZERO || byte > NINE) return this.oddNumber();
      let exponent = 0;
      for (; byte >= ZERO && byte <= NINE; byte = bytes[++at]) exponent = exponent * 10 + (byte - ZERO);
      decimals -= exponentSign * exponent;
    }
    if (byte > SPACE && byte !== BACKSLASH && (byte !== HASH || bytes[at - 1] === DOT))
      return this.oddNumber();

    this.at = at;
    value /= decimals >= 0 && decimals < POWERS_OF_TEN.length ? POWERS_OF_TEN[decimals] : 10 ** decimals;
    return value <= LARGEST_FLOAT32 ? sign * value : NaN;
  }

  /** Takes a whole number that is part of a corner, such as `7/-1/3`. */
  index(): number {
    const { bytes } = this;
    let at = this.at;
    let byte = bytes[at];
    const isNegative = byte === MINUS;
    if (isNegative || byte === PLUS) byte = bytes[++at];
    const start = at;
    let value = 0;
    for (; byte >= ZERO && byte <= NINE; byte = bytes[++at]) value = (value * 10 + (byte - ZERO)) | 0;

    const endsWell = byte <= SPACE || byte === SLASH || byte === HASH || byte === BACKSLASH;
    if (at === start || at - start > 9 || !endsWell) {
      throw this.error(`${quote(this.word())} is not an index. Write corners as 1, 1/2, 1//3 or 1/2/3.`);
    }
    this.at = at;
    return isNegative ? -value : value;
  }

  /** Takes a slash if there is one, and tells whether an index follows it. */
  hasIndexAfterSlash(): boolean {
    if (this.bytes[this.at] !== SLASH) return false;
    const byte = this.bytes[++this.at];
    return byte > SPACE && byte !== SLASH;
  }

  error(message: string, line = this.line): LoadError {
    return new LoadError('LOAD_MALFORMED', message, { url: this.url, line });
  }

  private oddNumber(): number {
    const word = this.word();
    if (NOT_FINITE.test(word)) return NaN;
    const remedy = word.includes(',')
      ? 'Write decimals with a point, and put only blanks between numbers.'
      : 'Correct it, or export the model again.';
    throw this.error(`${quote(word)} is not a number. ${remedy}`);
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

/** A piece of a file for a message: short, and with no control characters. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);
}
