import { LoadError } from '../../core/errors.js';
import { BACKSLASH, HASH, LINE_FEED, LOWER_CASE_BIT, RETURN, SPACE } from './ascii.js';

const decoder = /* @__PURE__ */ new TextDecoder();

/** Walks the lines and words of a file's bytes. */
export class WordScanner {
  /** The physical line of the cursor, counted from 1. */
  line = 1;
  readonly url: string;
  protected readonly bytes: Uint8Array;
  protected at = 0;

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

  error(message: string, line = this.line): LoadError {
    // A non-breaking space would be invisible in a quoted message, so it is named.
    const unseen =
      'The line has a non-breaking space, as pasted text often does. Replace it with a plain one.';
    return new LoadError('LOAD_MALFORMED', message.includes('\u00a0') ? unseen : message, {
      url: this.url,
      line,
    });
  }

  protected textFrom(start: number): string {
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

/** A piece of a file for a message: short, and with no control characters. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);
}
