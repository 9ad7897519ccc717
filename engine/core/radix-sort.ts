import { grown } from './growable.js';

const MOST_DIGIT_BITS = 13;
/** Below this, clearing the histograms costs more than the whole of an insertion sort. */
const INSERTION_LIMIT = 64;

/** A stable sort of values by unsigned 32-bit keys, which keeps its scratch memory between calls. */
export class RadixSorter {
  #keys: Uint32Array = new Uint32Array(0);
  #floatKeys: Float32Array = new Float32Array(0);
  #spareKeys: Uint32Array = new Uint32Array(0);
  #spareValues: Uint32Array = new Uint32Array(0);
  readonly #starts = new Uint32Array(1 << MOST_DIGIT_BITS);

  /** The array to fill with `count` keys before {@link sort}. Afterwards it holds them in order. */
  keys(count: number): Uint32Array {
    if (count > this.#keys.length) {
      this.#keys = grown(this.#keys, count);
      this.#floatKeys = new Float32Array(this.#keys.buffer);
      this.#spareKeys = new Uint32Array(this.#keys.length);
      this.#spareValues = new Uint32Array(this.#keys.length);
    }
    return this.#keys;
  }

  /** The array to fill with `count` keys before {@link sortByFloats}. */
  floatKeys(count: number): Float32Array {
    this.keys(count);
    return this.#floatKeys;
  }

  /** Sorts `values` in place by rising float key. Afterwards {@link keys} are equal where the floats were. */
  sortByFloats(values: Uint32Array, count: number): void {
    const keys = this.#keys;
    // Flipping every bit of a negative float, and the sign of any other, orders them as integers.
    for (let i = 0; i < count; i++) keys[i] ^= (keys[i] >> 31) | 0x80000000;
    this.sort(values, count);
  }

  /** Sorts `values` in place by rising key. The closer together the keys are, the fewer passes it takes. */
  sort(values: Uint32Array, count: number): void {
    const keys = this.#keys;
    if (count <= INSERTION_LIMIT) return insertionSort(keys, values, count);
    // Bits in which all keys agree need no sorting.
    let differing = 0;
    for (let i = 1; i < count; i++) differing |= keys[i] ^ keys[0];
    const bits = 32 - Math.clz32(differing);
    // A histogram that is longer than the list costs more than another pass.
    const passes = Math.ceil(bits / Math.min(32 - Math.clz32(count), MOST_DIGIT_BITS));
    for (let pass = 0; pass < passes; pass++) {
      const digitBits = Math.ceil(bits / passes);
      const shift = pass * digitBits;
      const mask = (1 << digitBits) - 1;
      if (pass % 2 === 1) this.#pass(this.#spareKeys, this.#spareValues, keys, values, count, shift, mask);
      else this.#pass(keys, values, this.#spareKeys, this.#spareValues, count, shift, mask);
    }
    if (passes % 2 === 0) return;
    const spareKeys = this.#spareKeys;
    const spareValues = this.#spareValues;
    for (let i = 0; i < count; i++) {
      keys[i] = spareKeys[i];
      values[i] = spareValues[i];
    }
  }

  #pass(
    keys: Uint32Array,
    values: Uint32Array,
    keysOut: Uint32Array,
    valuesOut: Uint32Array,
    count: number,
    shift: number,
    mask: number,
  ): void {
    const starts = this.#starts.fill(0, 0, mask + 1);
    for (let i = 0; i < count; i++) starts[(keys[i] >>> shift) & mask]++;
    for (let digit = 0, total = 0; digit <= mask; digit++) {
      const size = starts[digit];
      starts[digit] = total;
      total += size;
    }
    for (let i = 0; i < count; i++) {
      const key = keys[i];
      const to = starts[(key >>> shift) & mask]++;
      keysOut[to] = key;
      valuesOut[to] = values[i];
    }
  }
}

function insertionSort(keys: Uint32Array, values: Uint32Array, count: number): void {
  for (let i = 1; i < count; i++) {
    const key = keys[i];
    const value = values[i];
    let to = i;
    for (; to > 0 && keys[to - 1] > key; to--) {
      keys[to] = keys[to - 1];
      values[to] = values[to - 1];
    }
    keys[to] = key;
    values[to] = value;
  }
}
