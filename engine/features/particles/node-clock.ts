import type { FrameInfo } from '../../render/frames/frame-clock.js';

interface Reading {
  index: number;
  engineTime: number;
  ownTime: number;
}

/** A node's own time. It follows whichever engines draw the node, and runs no faster when several do. */
export class NodeClock {
  /** In seconds. */
  now = 0;
  /** How far the last tick moved it. */
  step = 0;
  readonly #readings = new WeakMap<FrameInfo, Reading>();

  /** Returns false if it has seen this frame already. */
  tick(frame: FrameInfo): boolean {
    let last = this.#readings.get(frame);
    if (last?.index === frame.index) return false;
    const before = this.now;
    if (last) {
      // A delta leaves out the time for which the engine was stopped.
      const passed = frame.index === last.index + 1 ? frame.delta : frame.time - last.engineTime;
      this.now = Math.max(before, last.ownTime + passed);
    } else {
      this.#readings.set(frame, (last = { index: 0, engineTime: 0, ownTime: 0 }));
    }
    // A smaller step is only rounding error between two engines' clocks.
    if (this.now - before < 1e-9) this.now = before;
    this.step = this.now - before;
    last.index = frame.index;
    last.engineTime = frame.time;
    last.ownTime = this.now;
    return true;
  }
}
