type NumberArray = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/**
 * Returns `array` if it holds `length` numbers, or else a longer copy with room to spare. It is megamorphic
 * in V8, and so slow: hot callers compare the length first.
 */
export function grown<T extends NumberArray>(array: T, length: number): T {
  if (length <= array.length) return array;
  return resized(array, Math.max(length, Math.ceil(array.length * 1.5), 16));
}

/** A copy of `array`, cut or padded with zeros to `length`. */
export function resized<T extends NumberArray>(array: T, length: number): T {
  const copy = new (array.constructor as new (length: number) => T)(length);
  copy.set(length < array.length ? array.subarray(0, length) : array);
  return copy;
}

/** A list of unsigned integers that keeps its memory when emptied, so a steady frame allocates nothing. */
export class UintList {
  items: Uint32Array = new Uint32Array(16);
  length = 0;

  /** The items in use. They share its memory. */
  get used(): Uint32Array {
    return this.items.subarray(0, this.length);
  }

  push(value: number): void {
    if (this.length === this.items.length) this.reserve(1);
    this.items[this.length++] = value;
  }

  /** Takes a copy of another's items in place of its own. */
  assign(other: UintList): void {
    this.length = 0;
    this.reserve(other.length);
    this.items.set(other.used);
    this.length = other.length;
  }

  /** Makes room for `count` more items, for callers that write to `items` directly. */
  reserve(count: number): void {
    if (this.length + count > this.items.length) this.items = grown(this.items, this.length + count);
  }
}
