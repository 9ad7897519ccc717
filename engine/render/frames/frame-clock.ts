/**
 * The time of one frame. The engine reuses the object.
 * @category Engine
 */
export interface FrameInfo {
  /** The engine's clock, in seconds. */
  readonly time: number;
  /** Seconds since the frame before; 0 for the first, and in `engine.run` for the first after the page was hidden. */
  readonly delta: number;
  /** Counted from 0. */
  readonly index: number;
}

/** Reads the engine's clock once a frame. */
export class FrameClock {
  readonly info = { time: 0, delta: 0, index: -1 };
  readonly #now: () => number;
  #continues = false;

  constructor(now?: () => number) {
    const start = performance.now();
    this.#now = now ?? ((): number => (performance.now() - start) / 1000);
  }

  tick(): void {
    const { info } = this;
    const time = this.#now();
    info.delta = this.#continues ? Math.max(time - info.time, 0) : 0;
    info.time = time;
    info.index++;
    this.#continues = true;
  }

  /** Makes the next frame's `delta` 0. */
  skipPause(): void {
    this.#continues = false;
  }
}
