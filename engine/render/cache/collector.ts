/** Seconds of drawing after which a GPU object that no drawn scene holds is freed. */
const IDLE_SECONDS = 3;
const SWEEP_SECONDS = 0.5;
/** No gap between two frames counts for more, so that a pause in drawing frees nothing. */
const LONGEST_STEP = 1;

export interface Collectable {
  /** Marks what the entries used since `since` hold, though it was not itself drawn. */
  markHeld?(since: number): void;
  /** Frees what was last used before `cutoff`. */
  freeIdle(cutoff: number): void;
}

/** Frees GPU objects that have fallen out of use, so that users never dispose of anything. */
export class Collector {
  /** Seconds of drawing so far. */
  now = 0;
  readonly #caches: Collectable[] = [];
  readonly #retired: { destroy(): void }[] = [];
  #lastSweep = 0;

  watch(cache: Collectable): void {
    this.#caches.push(cache);
  }

  /** Destroys something once the frame in hand can no longer be using it. */
  retire(object: { destroy(): void }): void {
    this.#retired.push(object);
  }

  startFrame(delta: number): void {
    this.now += Math.min(delta, LONGEST_STEP);
  }

  endFrame(): void {
    while (this.#retired.length > 0) this.#retired.pop()!.destroy();
    if (this.now - this.#lastSweep < SWEEP_SECONDS) return;
    for (const cache of this.#caches) cache.markHeld?.(this.#lastSweep);
    for (const cache of this.#caches) cache.freeIdle(this.now - IDLE_SECONDS);
    this.#lastSweep = this.now;
  }
}
