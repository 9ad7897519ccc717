import type { Collectable, Collector } from '../render/cache/collector.js';

/** The GPU's side of a description. If it may be pinned, it must not refer to the description. */
interface Cached<Key> {
  /** Keeps alive, in their caches, the things that `key` holds. */
  markHeld?(key: Key): void;
  destroy(): void;
}

interface Entry<Key extends object, Value> {
  readonly key: WeakRef<Key>;
  readonly value: Value;
  usedAt: number;
  isPinned: boolean;
  /** Its place in the list. */
  index: number;
}

/** Makes the GPU's side of descriptions when it is first needed, and frees it when it no longer is. */
export class GpuCache<Key extends object, Value extends Cached<Key>> implements Collectable {
  readonly #collector: Collector;
  readonly #create: (key: Key) => Value;
  readonly #byKey = new WeakMap<Key, Entry<Key, Value>>();
  readonly #entries: Entry<Key, Value>[] = [];

  constructor(collector: Collector, create: (key: Key) => Value) {
    this.#collector = collector;
    this.#create = create;
    collector.watch(this);
  }

  use(key: Key): Value {
    const entry = this.#entryOf(key);
    entry.usedAt = this.#collector.now;
    entry.isPinned = false;
    return entry.value;
  }

  /** As {@link use}, but the value stays until the next `use`, or until `key` is garbage. */
  pin(key: Key): Value {
    const entry = this.#entryOf(key);
    entry.isPinned = true;
    return entry.value;
  }

  /** Counts as a use of what exists, and makes nothing. */
  keep(key: Key): void {
    const entry = this.#byKey.get(key);
    if (entry) entry.usedAt = this.#collector.now;
  }

  /** Frees the value at once, so that the next use makes a new one. */
  drop(key: Key): void {
    const entry = this.#byKey.get(key);
    if (entry) this.#remove(entry).destroy();
  }

  /** Takes a value out, to be used again under another key. */
  take(isWanted: (value: Value) => boolean): Value | undefined {
    for (const entry of this.#entries) {
      if (isWanted(entry.value)) return this.#remove(entry);
    }
    return undefined;
  }

  markHeld(since: number): void {
    for (let i = 0; i < this.#entries.length; i++) {
      const entry = this.#entries[i];
      const key = entry.value.markHeld && (entry.isPinned || entry.usedAt >= since) && entry.key.deref();
      if (key) entry.value.markHeld!(key);
    }
  }

  freeIdle(cutoff: number): void {
    for (let i = this.#entries.length - 1; i >= 0; i--) {
      const entry = this.#entries[i];
      if (entry.isPinned ? !entry.key.deref() : entry.usedAt < cutoff) this.#remove(entry).destroy();
    }
  }

  #entryOf(key: Key): Entry<Key, Value> {
    let entry = this.#byKey.get(key);
    if (!entry) {
      const value = this.#create(key);
      entry = { key: new WeakRef(key), value, usedAt: 0, isPinned: false, index: this.#entries.length };
      this.#byKey.set(key, entry);
      this.#entries.push(entry);
    }
    return entry;
  }

  #remove(entry: Entry<Key, Value>): Value {
    const key = entry.key.deref();
    if (key) this.#byKey.delete(key);
    const last = this.#entries.pop()!;
    last.index = entry.index;
    if (last !== entry) this.#entries[last.index] = last;
    return entry.value;
  }
}
