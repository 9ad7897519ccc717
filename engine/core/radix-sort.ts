import { grown } from './growable.js';

const DIGIT_BITS = 11;
const DIGIT_MASK = (1 << DIGIT_BITS) - 1;
/** Below this, clearing the histograms costs more than the whole of an insertion sort. */
const INSERTION_LIMIT = 64;

/** A stable sort of values by unsigned 32-bit keys, which keeps its scratch memory between calls. */
export class RadixSorter {
  #keys: Uint32Array = new Uint32Array(0);
  #floatKeys: Float32Array = new Float32Array(0);
  #spareKeys: Uint32Array = new Uint32Array(0);
  #spareValues: Uint32Array = new Uint32Array(0);
  readonly #starts = new Uint32Array(DIGIT_MASK + 1);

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

  /** Sorts `values` in place by rising key. A small `largestKey` saves passes. */
  sort(values: Uint32Array, count: number, largestKey = 0xffffffff): void {
    if (count <= INSERTION_LIMIT) {
      insertionSort(this.#keys, values, count);
      return;
    }
    let inSpare = false;
    for (let shift = 0; shift < 32 && largestKey >= 2 ** shift; shift += DIGIT_BITS) {
      if (inSpare) this.#pass(this.#spareKeys, this.#spareValues, this.#keys, values, count, shift);
      else this.#pass(this.#keys, values, this.#spareKeys, this.#spareValues, count, shift);
      inSpare = !inSpare;
    }
    if (inSpare) {
      this.#keys.set(this.#spareKeys.subarray(0, count));
      values.set(this.#spareValues.subarray(0, count));
    }
  }

  #pass(
    keys: Uint32Array,
    values: Uint32Array,
    keysOut: Uint32Array,
    valuesOut: Uint32Array,
    count: number,
    shift: number,
  ): void {
    const starts = this.#starts.fill(0);
    for (let i = 0; i < count; i++) starts[(keys[i] >>> shift) & DIGIT_MASK]++;
    for (let digit = 0, total = 0; digit <= DIGIT_MASK; digit++) {
      const size = starts[digit];
      starts[digit] = total;
      total += size;
    }
    for (let i = 0; i < count; i++) {
      const to = starts[(keys[i] >>> shift) & DIGIT_MASK]++;
      keysOut[to] = keys[i];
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
