import { Local } from '../math/transform.enums.js';
import type { Material } from '../resources/material.js';
import type { Mesh } from '../scene/mesh.js';
import type { Node } from '../scene/node.js';
import { findTargets } from './bind.js';
import type { AnimationClip } from './clip.js';
import { mix, shares } from './mix.js';
import { isAutomatic, readProperty, writeProperty } from './properties.js';
import { sample } from './sample.js';
import { isPoseProperty, type Track, type TrackProperty } from './track.js';

type Target = Node | Material;

/** A clip with less weight is invisible. Dropping it keeps the list short when fades keep interrupting fades. */
const UNSEEN = 1e-4;

/** The clips that pose one branch: the current one, and those that are still fading out. */
export class Mixer {
  current: Playback | null = null;
  playbacks: Playback[] = [];
  /** In seconds. */
  fadeLength = 0;
  fadeElapsed = 0;
  #channels: Channel[] = [];
  readonly #channelsOf = new Map<Target, Partial<Record<TrackProperty, Channel>>>();

  /** Makes a playback of a clip, which must then be given to {@link fadeTo}. */
  bind(clip: AnimationClip, root: Node): Playback {
    const bindings = findTargets(clip, root).map(({ track, target }) => {
      const channel = this.#channel(target, track.property);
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

  #channel(target: Target, property: TrackProperty): Channel {
    const channels = this.#channelsOf.get(target) ?? {};
    this.#channelsOf.set(target, channels);
    if (!channels[property]) this.#channels.push((channels[property] = new Channel(target, property)));
    return channels[property];
  }

  #isSpent(playback: Playback): boolean {
    return playback.weight === 0 && playback !== this.current;
  }

  #release(): void {
    for (const playback of this.playbacks) {
      if (this.#isSpent(playback)) for (const { channel } of playback.bindings) channel.users--;
    }
    for (const { users, target, property } of this.#channels) {
      if (users === 0) this.#channelsOf.get(target)![property] = undefined;
    }
    this.playbacks = this.playbacks.filter((playback) => !this.#isSpent(playback));
    this.#channels = this.#channels.filter(({ users }) => users > 0);
  }
}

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

/** One animated property of one node or material. It accumulates the weighted values of all the player's clips. */
class Channel {
  readonly target: Target;
  readonly property: TrackProperty;
  /** Where a clip puts its value before {@link add}. */
  readonly incoming: Float64Array;
  /** How many tracks drive it. */
  users = 0;
  /** The rest value: the property's value before it was animated. */
  readonly #rest: Float64Array;
  readonly #blend: Float64Array;
  readonly #isPose: boolean;
  readonly #wasAutomatic: boolean;
  #weight = 0;

  constructor(target: Target, property: TrackProperty) {
    this.target = target;
    this.#isPose = isPoseProperty(property);
    this.#wasAutomatic = isAutomatic(target, property);
    this.property = property;
    this.#rest = new Float64Array(
      this.#isPose ? Reflect.get(target, property) : readProperty(target, property),
    );
    this.#blend = this.#rest.slice();
    this.incoming = this.#rest.slice();
  }

  /** Takes {@link incoming} into the weighted mean. */
  add({ weight }: { readonly weight: number }): void {
    if (this.#weight === 0) {
      for (let i = 0; i < this.#blend.length; i++) this.#blend[i] = this.incoming[i];
    } else {
      shares[1] = weight / (this.#weight + weight);
      this.#mixIn(this.incoming);
    }
    this.#weight += weight;
  }

  /**
   * Sets the property, and resets the accumulator. If the weights sum to less than 1, the rest value
   * makes up the difference.
   */
  write(): void {
    const { target, property } = this;
    const value = this.#weight === 0 ? this.#rest : this.#blend;
    if (this.#weight > 0 && this.#weight < 1) {
      shares[1] = 1 - this.#weight;
      this.#mixIn(this.#rest);
    }
    this.#weight = 0;
    if (this.#wasAutomatic && value === this.#rest) Reflect.set(target, property, undefined);
    else if (!this.#isPose) writeProperty(target, property, value);
    else if (property === 'morphWeights') writeWeights(target as Mesh, value);
    else
      writeLocal(
        target as Node,
        property === 'rotation' ? Local.Rotation : property === 'scale' ? Local.Scale : 0,
        value,
      );
  }

  #mixIn(value: Float64Array): void {
    shares[0] = 1 - shares[1];
    mix(this.#blend, this.#blend, 0, value, 0, this.property === 'rotation');
  }
}

/**
 * Bypasses the node's setters. They see every kind of array, so V8 boxes each number that they read: 220
 * bytes for a rotation.
 */
function writeLocal(node: Node, part: number, value: Float64Array): void {
  const store = node._store;
  if (!store) {
    for (let i = 0; i < value.length; i++) node._ownLocal![part + i] = value[i];
    return;
  }
  const at = Local.Size * node._slot + part;
  // An unchanged pose must not invalidate shadow maps.
  let hasMoved = false;
  for (let i = 0; i < value.length; i++) {
    hasMoved ||= store.local[at + i] !== value[i];
    store.local[at + i] = value[i];
  }
  if (hasMoved) node._moved(store);
}

/** Bypasses the setter, as `writeLocal` does, while the mesh is in a scene and has this many morph targets. */
function writeWeights(mesh: Mesh, value: Float64Array): void {
  const weights = mesh._store?.poses.bySlot.get(mesh._slot)?.morphWeights;
  if (weights?.length === value.length) {
    for (let i = 0; i < value.length; i++) {
      const before = weights[i];
      weights[i] = value[i];
      if (weights[i] !== before) mesh._store!.markChanged(mesh._slot);
    }
  } else {
    mesh.morphWeights = value;
  }
}
