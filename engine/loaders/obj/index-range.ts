import type { Scanner } from './scanner.js';

/**
 * Validates a file's indices into one list, such as the positions, and resolves negative ones. The results
 * count from 1.
 */
export class IndexRange {
  /** Forward references, in rising order. A file may define a vertex after the face that uses it. */
  private readonly ahead: { index: number; line: number }[] = [];
  private highest = 0;
  private readonly scanner: Scanner;
  private readonly list: { count: number };
  private readonly noun: string;

  constructor(scanner: Scanner, list: { count: number }, noun: string) {
    this.scanner = scanner;
    this.list = list;
    this.noun = noun;
  }

  read(): number {
    const index = this.scanner.index();
    return index > 0 && index <= this.list.count ? index : this.resolve(index);
  }

  /** At the end of the file, throws for the first forward reference that was never defined. */
  finish(): void {
    const missing = this.ahead.find(({ index }) => index > this.list.count);
    if (missing) throw this.outOfRange(missing.index, missing.line);
  }

  private resolve(index: number): number {
    const { line } = this.scanner;
    if (index === 0) throw this.scanner.error(`There is no ${this.noun} 0. Count indices from 1.`);
    if (index < 0) {
      if (-index > this.list.count) throw this.outOfRange(index, line);
      return this.list.count + index + 1;
    }
    if (index > this.highest) {
      this.highest = index;
      if (this.ahead.at(-1)?.line === line) this.ahead.pop();
      this.ahead.push({ index, line });
    }
    return index;
  }

  private outOfRange(index: number, line: number): Error {
    const count = `${this.list.count}${index < 0 ? ' before this line' : ''}`;
    const cause = `There is no ${this.noun} ${index}: the file has ${count}.`;
    return this.scanner.error(`${cause} It may be cut off or damaged; export it again.`, line);
  }
}
