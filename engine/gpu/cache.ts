/*
 * The lifetime of GPU objects. Each has one owner, and the chain of owners ends at a cache entry, which is
 * freed once it has not been used for three seconds of drawing. An entry that cannot be made again is pinned,
 * and stays until its key is garbage-collected. The few objects that belong to no cache, such as programs,
 * stay until the device is destroyed.
 */

const IDLE_SECONDS = 3;
const SWEEP_SECONDS = 0.5;
/** No gap between two frames counts for more, so that a pause in drawing frees nothing. */
const LONGEST_STEP = 1;

export interface Collectable {
  /** Marks as used everything that is referred to by an entry used since `since`, even if it was not drawn. */
  markHeld?(since: number): void;
  /** Frees what was last used before `cutoff`. */
  freeIdle(cutoff: number): void;
}

/** Sweeps the caches, so that users never dispose of anything. */
export class Collector {
  /** The seconds of drawing so far. */
  now = 0;
  readonly #caches: Collectable[] = [];
  #lastSweep = 0;

  watch(cache: Collectable): void {
    this.#caches.push(cache);
  }

  beginFrame(delta: number): void {
    this.now += Math.min(delta, LONGEST_STEP);
  }

  endFrame(): void {
    if (this.now - this.#lastSweep < SWEEP_SECONDS) return;
    for (const cache of this.#caches) cache.markHeld?.(this.#lastSweep);
    for (const cache of this.#caches) cache.freeIdle(this.now - IDLE_SECONDS);
    this.#lastSweep = this.now;
  }
}

export interface Destroyable {
  destroy(): void;
}

interface Entry<Key extends object, Value> {
  readonly key: WeakRef<Key>;
  readonly value: Value;
  usedAt: number;
  isPinned: boolean;
  /** Whether it is idle, and within the cache's reserve. */
  isReserved?: boolean;
  /** Its index in `#entries`. */
  index: number;
}

interface CacheOptions<Key, Value> {
  /**
   * It is called at each sweep for the entries that stay, to `keep` what they refer to in other caches. The value of one
   * that `isIdle` must then let go of its key.
   */
  keepHeld?(key: Key, value: Value, isIdle: boolean): void;
  /** Idle entries whose keys are still alive stay, the last used first, while their sizes add up to no more than `bytes`. */
  readonly reserve?: { readonly bytes: number; sizeOf(key: Key): number };
  /** Whether an idle entry could not be made again. It is then pinned. */
  mustStay?(key: Key): boolean;
}

/** Makes the GPU objects for a key, such as a geometry, when they are first needed, and frees them once they are idle. */
export class GpuCache<Key extends object, Value extends Destroyable> implements Collectable {
  readonly #collector: Collector;
  readonly #create: (key: Key) => Value;
  readonly #keepHeld: CacheOptions<Key, Value>['keepHeld'];
  readonly #mustStay: ((key: Key) => boolean) | undefined;
  readonly #reserve: CacheOptions<Key, Value>['reserve'];
  readonly #byKey = new WeakMap<Key, Entry<Key, Value>>();
  readonly #entries: Entry<Key, Value>[] = [];

  constructor(
    collector: Collector,
    create: (key: Key) => Value,
    { keepHeld, mustStay, reserve }: CacheOptions<Key, Value> = {},
  ) {
    this.#keepHeld = keepHeld;
    this.#mustStay = mustStay;
    this.#reserve = reserve;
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

  /**
   * As {@link use}, but the value stays until the next `use`, or until `key` is garbage-collected. The value
   * must not refer to `key`.
   */
  pin(key: Key): Value {
    const entry = this.#entryOf(key);
    entry.isPinned = true;
    return entry.value;
  }

  /** The value if it exists. That does not count as a use. */
  peek(key: Key): Value | undefined {
    return this.#byKey.get(key)?.value;
  }

  /** Marks the entry as used if it exists, but does not create it. */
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
    if (!this.#keepHeld) return;
    this.#fillReserve(since);
    for (const entry of this.#entries) {
      const key = (entry.isPinned || entry.isReserved || entry.usedAt >= since) && entry.key.deref();
      const isIdle = !!entry.isReserved && entry.usedAt < this.#collector.now - IDLE_SECONDS;
      if (key) this.#keepHeld(key, entry.value, isIdle);
    }
  }

  freeIdle(cutoff: number): void {
    for (let i = this.#entries.length - 1; i >= 0; i--) {
      const entry = this.#entries[i];
      if (entry.isReserved || (!entry.isPinned && entry.usedAt >= cutoff)) continue;
      const key = entry.key.deref();
      if (key && (entry.isPinned || this.#mustStay?.(key))) entry.isPinned = true;
      else this.#remove(entry).destroy();
    }
  }

  #fillReserve(since: number): void {
    if (!this.#reserve) return;
    let room = this.#reserve.bytes;
    for (const entry of [...this.#entries].sort((a, b) => b.usedAt - a.usedAt)) {
      const key = !entry.isPinned && entry.usedAt < since && entry.key.deref();
      const bytes = key ? this.#reserve.sizeOf(key) : Infinity;
      entry.isReserved = bytes <= room;
      if (entry.isReserved) room -= bytes;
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
