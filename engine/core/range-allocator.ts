/** Allocates ranges of a growing array. A freed range is reused by the next allocation of the same length. */
export class RangeAllocator {
  /** Where the used part of the array ends. */
  end = 0;
  #runsInUse = 0;
  readonly #freeByLength = new Map<number, number[]>();

  /** The start of a new range, or -1 if it would reach past `limit`. */
  allocate(length: number, limit = Infinity): number {
    let start = this.#freeByLength.get(length)?.pop();
    if (start === undefined) {
      if (this.end + length > limit) return -1;
      start = this.end;
      this.end += length;
    }
    this.#runsInUse++;
    return start;
  }

  free(start: number, length: number): void {
    if (--this.#runsInUse === 0) {
      this.end = 0;
      this.#freeByLength.clear();
    } else if (this.#freeByLength.has(length)) {
      this.#freeByLength.get(length)!.push(start);
    } else {
      this.#freeByLength.set(length, [start]);
    }
  }
}
