import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { NUMBERS_PER_SAMPLE } from './ghost.js';
import type { Ship } from './ship.js';
import type { Ghost } from './state.js';
import { STEP } from './step.js';

/** In seconds. A lap that takes longer is not kept, so that a ship left standing fills no memory. */
const LONGEST_LAP = 300;
const INTERVAL = 0.1;

/** Records each lap of one ship, and keeps the best and the first. */
export class GhostRecorder {
  best: Ghost | null = null;
  opening: Ghost | null = null;
  readonly #ship: Ship;
  #samples: number[] = [];
  #laps = 0;
  #lapStart = 0;
  #firstSplit = 0;

  constructor(ship: Ship) {
    this.#ship = ship;
  }

  /** Call it after every step. */
  record(time: number): void {
    const { lapTimes, splits, finishTime, last } = this.#ship;
    if (lapTimes.length > this.#laps) {
      const lapTime = lapTimes[this.#laps++];
      // One sample lies past the line, so that the replay reaches it.
      this.#sampleUntil(lapTime + INTERVAL, time);
      if (lapTime < (this.best?.lapTime ?? LONGEST_LAP)) {
        const lapSplits = splits.slice(this.#firstSplit).map((split) => split - this.#lapStart);
        this.best = { lapTime, splits: lapSplits, interval: INTERVAL, samples: this.#samples };
        if (this.#laps === 1) this.opening = this.best;
      }
      this.#samples = [];
      this.#lapStart = last.lapStart;
      this.#firstSplit = splits.length;
    }
    if (finishTime === null) this.#sampleUntil(time - this.#lapStart, time);
  }

  #sampleUntil(lapClock: number, time: number): void {
    const { previous, pose } = this.#ship;
    const last = Math.min(lapClock, LONGEST_LAP + INTERVAL) / INTERVAL;
    for (let index = this.#samples.length / NUMBERS_PER_SAMPLE; index <= last; index++) {
      const share = 1 + (this.#lapStart + index * INTERVAL - time) / STEP;
      const position = vec3.lerp([], previous.position, pose.position, share);
      const rotation = quat.slerp([], previous.rotation, pose.rotation, share);
      for (const value of position) this.#samples.push(rounded(value, 100));
      for (const value of rotation) this.#samples.push(rounded(value, 1000));
    }
  }
}

/** Adding 0 turns -0, which JSON does not keep, into 0. */
function rounded(value: number, parts: number): number {
  return Math.round(value * parts) / parts + 0;
}
