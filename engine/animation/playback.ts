import type { Channel } from './channel.js';
import type { AnimationClip } from './clip.js';
import type { RootPath } from './root-motion.js';
import { sample } from './sample.js';
import type { Track } from './track.js';

/** A step that is longer than so many loops leaves out the events and the travel of the rest. */
const MOST_LOOPS_IN_A_STEP = 1000;

export interface Binding {
  readonly track: Track;
  readonly channel: Channel;
  /** In an additive layer: the value that counts as no change. */
  readonly reference: Float64Array | null;
  /** Where the search for the next key starts. */
  key: number;
}

/** One run of a clip in one layer. */
export class Playback {
  readonly clip: AnimationClip;
  readonly bindings: readonly Binding[];
  loop = true;
  speed = 1;
  time = 0;
  hasEnded = false;
  /** Whether it belongs to a blend, whose clips are all at the same share of their lengths. */
  isInStep = false;
  weight = 0;
  /** The weights at the start and at the end of the present fade. */
  startWeight = 0;
  endWeight = 0;
  /** The time before the last update, and the seconds of the clip that it covered. */
  stepStart = 0;
  stepLength = 0;
  /** With root motion, and if the clip moves that node. */
  path: RootPath | null = null;

  constructor(clip: AnimationClip, bindings: Binding[]) {
    this.clip = clip;
    this.bindings = bindings;
  }

  /** Moves on by {@link stepLength}. */
  step(): void {
    this.stepStart = this.time;
    this.time += this.stepLength;
    this.wrap();
  }

  /** Brings `time` back within the clip, after it has been changed. */
  wrap(): void {
    const { duration } = this.clip;
    if (this.loop && duration > 0) this.time -= duration * Math.floor(this.time / duration);
    else this.time = Math.min(Math.max(this.time, 0), duration);
  }

  /** Whether it has no more to play in the direction that it runs. */
  isAtEnd(): boolean {
    if (this.loop || this.speed === 0) return false;
    return this.speed > 0 ? this.time >= this.clip.duration : this.time <= 0;
  }

  /** The parts of the clip that the last step covered, in order. A span `isClosed` if it reaches an end of the clip. */
  spansOfStep(): { from: number; to: number; isClosed: boolean }[] {
    const { stepStart, stepLength, time, loop } = this;
    const { duration } = this.clip;
    if (stepLength === 0 || this.hasEnded) return [];
    if (!loop || duration === 0) return [{ from: stepStart, to: time, isClosed: this.isAtEnd() }];
    const [start, end] = stepLength > 0 ? [0, duration] : [duration, 0];
    const loops = Math.min(Math.abs(Math.floor((stepStart + stepLength) / duration)), MOST_LOOPS_IN_A_STEP);
    return Array.from({ length: loops + 1 }, (_, index) => ({
      from: index === 0 ? stepStart : start,
      to: index === loops ? time : end,
      isClosed: index < loops,
    }));
  }

  /** Adds the clip's present values to their channels. */
  contribute(): void {
    if (this.weight === 0) return;
    for (let i = 0; i < this.bindings.length; i++) {
      const binding = this.bindings[i];
      const { channel, reference } = binding;
      binding.key = sample(channel.incoming, binding.track, this, binding.key);
      if (channel.target === this.path?.node) this.path.holdInPlace(channel, this);
      if (reference) channel.subtract(reference);
      channel.add(this);
    }
  }
}
