/** The collector's clock counts whole ticks, since code that runs as rarely as a sweep allocates for every fraction. */
const TICKS_A_SECOND = 20;
/** The ticks of drawing after which a GPU object that no drawn scene holds is freed. */
const IDLE_TICKS = 3 * TICKS_A_SECOND;
const SWEEP_TICKS = TICKS_A_SECOND / 2;
/** In seconds. No gap between two frames counts for more, so that a pause in drawing frees nothing. */
const LONGEST_STEP = 1;

export interface Collectable {
  /** Marks what the entries used since `since` hold, though it was not itself drawn. */
  markHeld?(since: number): void;
  /** Frees what was last used before `cutoff`. */
  freeIdle(cutoff: number): void;
}

/** Frees GPU objects that have fallen out of use, so that users never dispose of anything. */
export class Collector {
  /** The ticks of drawing so far. */
  now = 0;
  #seconds = 0;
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

  startFrame({ delta }: { readonly delta: number }): void {
    this.#seconds += Math.min(delta, LONGEST_STEP);
    this.now = (TICKS_A_SECOND * this.#seconds) | 0;
  }

  endFrame(): void {
    while (this.#retired.length > 0) this.#retired.pop()!.destroy();
    if (this.now - this.#lastSweep < SWEEP_TICKS) return;
    const caches = this.#caches;
    for (let i = 0; i < caches.length; i++) caches[i].markHeld?.(this.#lastSweep);
    for (let i = 0; i < caches.length; i++) caches[i].freeIdle(this.now - IDLE_TICKS);
    this.#lastSweep = this.now;
  }
}
