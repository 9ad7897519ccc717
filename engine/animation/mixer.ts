import { Node } from '../scene/node.js';
import { isInBranch } from '../scene/tree.js';
import { findTargets } from './bind.js';
import { Channel, type Target } from './channel.js';
import type { AnimationClip } from './clip.js';
import type { CrossFade } from './cross-fade.js';
import { Playback } from './playback.js';
import { findRootPath } from './root-motion.js';
import { sample } from './sample.js';
import type { Track, TrackProperty } from './track.js';

const START = { time: 0 };

/** Poses one branch from its layers of clips. */
export class Mixer {
  readonly root: Node;
  /** From the bottom up. */
  readonly layers: CrossFade[] = [];
  #rootMotion: Node | boolean = false;
  #channels: Channel[] = [];
  readonly #channelsOf = new Map<Target, Partial<Record<TrackProperty, Channel>>>();

  constructor(root: Node) {
    this.root = root;
  }

  /** The node whose travel moves the root, or `true` for the topmost that each clip moves. */
  get rootMotion(): Node | boolean {
    return this.#rootMotion;
  }
  set rootMotion(node: Node | boolean) {
    this.#rootMotion = node;
    for (const playback of this.layers.flatMap(({ playbacks }) => playbacks))
      playback.path = findRootPath(playback, this.root, node);
  }

  /** Makes playbacks, which must then be given to the layer's `fadeTo`. If a clip does not fit, it makes none. */
  bind(clips: readonly AnimationClip[], { from, additive }: CrossFade): Playback[] {
    const isTaken = (target: Target): boolean =>
      !from || (target instanceof Node && isInBranch(target, from));
    const targets = clips.map((clip) => findTargets(clip, this.root).filter(({ target }) => isTaken(target)));
    return clips.map((clip, index) => {
      const isPose = additive && clip.tracks.every(isConstant);
      const bindings = targets[index].map(({ track, target }) => {
        const channel = this.#channel(target, track.property);
        const reference = additive ? channel.rest.slice() : null;
        if (reference && !isPose) sample(reference, track, START, 0);
        channel.users++;
        return { track, channel, reference, key: 0 };
      });
      const playback = new Playback(clip, bindings);
      playback.path = findRootPath(playback, this.root, this.#rootMotion);
      return playback;
    });
  }

  /** Poses the nodes, then releases the playbacks that have faded out. */
  pose(): void {
    const channels = this.#channels;
    let hasSpent = false;
    for (let index = 0; index < this.layers.length; index++) {
      const layer = this.layers[index];
      const { playbacks } = layer;
      for (let i = 0; i < playbacks.length; i++) {
        playbacks[i].contribute();
        hasSpent ||= isSpent(playbacks[i]);
      }
      for (let i = 0; playbacks.length > 0 && i < channels.length; i++) channels[i].endLayer(layer);
    }
    for (let i = 0; i < channels.length; i++) channels[i].write();
    if (hasSpent) this.#release();
  }

  #channel(target: Target, property: TrackProperty): Channel {
    const channels = this.#channelsOf.get(target) ?? {};
    this.#channelsOf.set(target, channels);
    if (!channels[property]) this.#channels.push((channels[property] = new Channel(target, property)));
    return channels[property];
  }

  #release(): void {
    for (const layer of this.layers) {
      for (const { bindings } of layer.playbacks.filter(isSpent))
        for (const { channel } of bindings) channel.users--;
      layer.playbacks = layer.playbacks.filter((playback) => !isSpent(playback));
    }
    for (const { users, target, property } of this.#channels) {
      if (users === 0) this.#channelsOf.get(target)![property] = undefined;
    }
    this.#channels = this.#channels.filter(({ users }) => users > 0);
  }
}

function isSpent({ weight, endWeight }: Playback): boolean {
  return weight === 0 && endWeight === 0;
}

function isConstant({ values, size, interpolation }: Track): boolean {
  const stride = interpolation === 'cubic' ? 3 * size : size;
  return values.every((value, i) => value === values[i % stride]);
}
