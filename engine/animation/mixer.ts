import type { Node } from '../scene/node.js';
import { findTargets } from './bind.js';
import { Channel } from './channel.js';
import type { AnimationClip } from './clip.js';
import { Playback } from './playback.js';
import type { TrackProperty } from './track.js';

/** A clip with less weight is invisible. Dropping it keeps the list short when fades keep interrupting fades. */
const UNSEEN = 1e-4;

/** The clips that pose one branch: the current one, and those that are still fading out. */
export class Mixer {
  current: Playback | null = null;
  readonly playbacks: Playback[] = [];
  /** In seconds. */
  fadeLength = 0;
  fadeElapsed = 0;
  readonly #channels: Channel[] = [];
  readonly #channelsOf = new Map<Node, Partial<Record<TrackProperty, Channel>>>();

  /** Makes a playback of a clip, which must then be given to {@link fadeTo}. */
  bind(clip: AnimationClip, root: Node): Playback {
    const bindings = findTargets(clip, root).map(({ track, node }) => {
      const channel = this.#channel(node, track.property);
      channel.users++;
      return { track, channel, key: 0 };
    });
    return new Playback(clip, bindings);
  }

  /** Starts a fade from the present blend to a playback or, with `null`, to the rest pose. */
  fadeTo(next: Playback | null, seconds: number): void {
    for (const playback of this.playbacks) {
      playback.startWeight = playback.weight < UNSEEN ? 0 : playback.weight;
    }
    if (next) this.playbacks.push(next);
    this.current = next;
    this.fadeLength = seconds;
    this.fadeElapsed = 0;
  }

  /** Poses the nodes, then releases the playbacks that have faded out. */
  pose(): void {
    const { playbacks } = this;
    const faded = this.fadeElapsed < this.fadeLength ? this.fadeElapsed / this.fadeLength : 1;
    let hasSpent = false;
    for (let i = 0; i < playbacks.length; i++) {
      const playback = playbacks[i];
      playback.weight = playback === this.current ? faded : playback.startWeight * (1 - faded);
      playback.contribute();
      hasSpent ||= this.#isSpent(playback);
    }
    for (let i = 0; i < this.#channels.length; i++) this.#channels[i].write();
    if (hasSpent) this.#release();
  }

  #channel(node: Node, property: TrackProperty): Channel {
    const channels = this.#channelsOf.get(node) ?? {};
    this.#channelsOf.set(node, channels);
    if (!channels[property]) this.#channels.push((channels[property] = new Channel(node, property)));
    return channels[property];
  }

  #isSpent(playback: Playback): boolean {
    return playback.weight === 0 && playback !== this.current;
  }

  #release(): void {
    let kept = 0;
    for (const playback of this.playbacks) {
      if (this.#isSpent(playback)) for (const { channel } of playback.bindings) channel.users--;
      else this.playbacks[kept++] = playback;
    }
    this.playbacks.length = kept;

    kept = 0;
    for (const channel of this.#channels) {
      if (channel.users > 0) this.#channels[kept++] = channel;
      else this.#channelsOf.get(channel.node)![channel.property] = undefined;
    }
    this.#channels.length = kept;
  }
}
