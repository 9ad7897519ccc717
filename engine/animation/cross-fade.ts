import type { Node } from '../scene/node.js';
import type { Playback } from './playback.js';

/** A clip with less weight is invisible. Dropping it keeps the list short when fades keep interrupting fades. */
const UNSEEN = 1e-4;

/** The clips of one layer, whose weights move in a straight line from one mix to the next. */
export class CrossFade {
  playbacks: Playback[] = [];
  /** The one with the most weight at the fade's end. */
  current: Playback | null = null;
  /** Of the whole layer. */
  weight = 1;
  readonly additive: boolean;
  /** The top of the branch that it is limited to. */
  readonly from: Node | null;
  /** In seconds. */
  #length = 0;
  #elapsed = 0;

  constructor(from: Node | null, additive: boolean) {
    this.from = from;
    this.additive = additive;
  }

  /** Starts a fade from the present mix to these weights, unless it is on its way there. With none, it fades out. */
  fadeTo(weights: ReadonlyMap<Playback, number>, seconds: number): void {
    for (const playback of weights.keys())
      if (!this.playbacks.includes(playback)) this.playbacks.push(playback);
    if (
      seconds > 0 &&
      this.playbacks.every((playback) => playback.endWeight === (weights.get(playback) ?? 0))
    )
      return;
    this.current = null;
    for (const playback of this.playbacks) {
      playback.startWeight = playback.weight < UNSEEN ? 0 : playback.weight;
      playback.endWeight = weights.get(playback) ?? 0;
      if (playback.endWeight > (this.current?.endWeight ?? 0)) this.current = playback;
    }
    this.#length = seconds;
    this.#elapsed = 0;
    this.#weigh();
  }

  advance(delta: number): void {
    const { playbacks } = this;
    this.#elapsed += delta;
    this.#weigh();
    // A blend's cycle is the weighted mean of its clips' lengths.
    let weightInStep = 0;
    let cycle = 0;
    for (let i = 0; i < playbacks.length; i++) {
      const { isInStep, weight, clip } = playbacks[i];
      if (!isInStep || clip.duration === 0) continue;
      weightInStep += weight;
      cycle += weight * clip.duration;
    }
    for (let i = 0; i < playbacks.length; i++) {
      const playback = playbacks[i];
      const stretch = playback.isInStep && cycle > 0 ? (playback.clip.duration * weightInStep) / cycle : 1;
      playback.stepLength = delta * playback.speed * stretch;
      playback.step();
    }
  }

  /** Gives the rest of the blend the phase and the speed of one of its clips. */
  follow({ isInStep, time, clip, speed }: Playback): void {
    for (const playback of isInStep ? this.playbacks : []) {
      if (!playback.isInStep) continue;
      if (playback.clip !== clip && clip.duration > 0)
        playback.time = (playback.clip.duration * time) / clip.duration;
      playback.speed = speed;
    }
  }

  #weigh(): void {
    const faded = this.#elapsed < this.#length ? this.#elapsed / this.#length : 1;
    for (let i = 0; i < this.playbacks.length; i++) {
      const playback = this.playbacks[i];
      playback.weight = (1 - faded) * playback.startWeight + faded * playback.endWeight;
    }
  }
}
