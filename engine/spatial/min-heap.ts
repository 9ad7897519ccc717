import { grown } from '../core/growable.js';

/** A priority queue of signed integers, least key first, which keeps its memory when emptied. */
export class MinHeap {
  length = 0;
  /** `keys[0]` is the least. */
  keys: Float64Array = new Float64Array(64);
  #values: Int32Array = new Int32Array(64);

  /** Takes its key from `key[0]`, because V8 would box a float argument on the heap. */
  push(key: Float64Array, value: number): void {
    let at = this.length++;
    if (at === this.keys.length) {
      this.keys = grown(this.keys, this.length);
      this.#values = grown(this.#values, this.length);
    }
    const keys = this.keys;
    const values = this.#values;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (keys[parent] <= key[0]) break;
      keys[at] = keys[parent];
      values[at] = values[parent];
      at = parent;
    }
    keys[at] = key[0];
    values[at] = value;
  }

  /** Removes and returns the value with the least key. */
  pop(): number {
    const keys = this.keys;
    const values = this.#values;
    const least = values[0];
    const last = --this.length;
    let at = 0;
    for (let child = 1; child < last; child = 2 * at + 1) {
      if (child + 1 < last && keys[child + 1] < keys[child]) child++;
      if (keys[last] <= keys[child]) break;
      keys[at] = keys[child];
      values[at] = values[child];
      at = child;
    }
    keys[at] = keys[last];
    values[at] = values[last];
    return least;
  }
}
