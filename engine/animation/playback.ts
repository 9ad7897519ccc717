import type { Channel } from './channel.js';
import type { AnimationClip } from './clip.js';
import { sample } from './sample.js';
import type { Track } from './track.js';

interface Binding {
  readonly track: Track;
  readonly channel: Channel;
  /** Where the search for the next key starts. */
  key: number;
}

/** One run of a clip in one player. */
export class Playback {
  readonly clip: AnimationClip;
  readonly bindings: readonly Binding[];
  loop = true;
  speed = 1;
  time = 0;
  hasEnded = false;
  weight = 0;
  /** The weight when the present fade began. */
  startWeight = 0;

  constructor(clip: AnimationClip, bindings: Binding[]) {
    this.clip = clip;
    this.bindings = bindings;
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

  /** Adds the clip's present values to their channels. */
  contribute(): void {
    if (this.weight === 0) return;
    for (let i = 0; i < this.bindings.length; i++) {
      const binding = this.bindings[i];
      binding.key = sample(binding.channel.incoming, binding.track, this, binding.key);
      binding.channel.add(this);
    }
  }
}
