/** Random numbers that are the same on every visit. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  between(low = 0, high = 1): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return low + ((high - low) * ((bits ^ (bits >>> 16)) >>> 0)) / 2 ** 32;
  }

  /** On a bell curve about 0, with a standard deviation of 1. */
  bell(): number {
    return Math.sqrt(-2 * Math.log(1 - this.between())) * Math.cos(this.between(0, 2 * Math.PI));
  }

  pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.between(0, items.length))];
  }

  rotation(): number[] {
    return [this.bell(), this.bell(), this.bell(), this.bell()];
  }
}
