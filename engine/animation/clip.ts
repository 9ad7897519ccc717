import { checkNumber, invalid, label } from '../core/checks.js';
import { optionsOf, rejectUnknownOptions } from '../core/options.js';
import { makeTrack, type Track, type TrackOptions } from './track.js';

/**
 * A moment of a clip, such as a footfall, that a player tells its `event` listeners of.
 * @category Animation
 */
export interface ClipEvent {
  readonly name: string;
  /** In seconds, within the clip. */
  readonly time: number;
}

/** @category Animation */
export interface AnimationClipOptions {
  name?: string;
  tracks: readonly TrackOptions[];
  /** In seconds. By default, the time of the last key. */
  duration?: number;
  events?: readonly ClipEvent[];
}

/**
 * Keys that move nodes over time. A clip holds no state, so any number of {@link AnimationPlayer}s can share it.
 *
 * @example
 * const open = new AnimationClip({
 *   name: 'open',
 *   tracks: [{ target: 'door', property: 'position', times: [0, 1.5], values: [0, 0, 0, 0, 2, 0] }],
 * });
 * @category Animation
 */
export class AnimationClip {
  /** @internal */
  static readonly _kind: string = 'AnimationClip';
  name: string;
  readonly tracks: readonly Track[];
  /** In seconds. */
  readonly duration: number;
  #events: readonly ClipEvent[] = [];

  /** @throws `INVALID_ARGUMENT` for times out of order, or values that do not fit them. */
  constructor(options: AnimationClipOptions) {
    const { name = '', tracks, duration, events = [], ...rest } = optionsOf('AnimationClip', options);
    this.name = name;
    rejectUnknownOptions(this, rest);
    if (!Array.isArray(tracks)) throw invalid(this, 'tracks', 'an array', tracks);
    this.tracks = Object.freeze(tracks.map((track, index) => makeTrack(`${this}, track ${index}`, track)));
    const lastKey = this.tracks.reduce((last, { times }) => Math.max(last, times[times.length - 1]), 0);
    this.duration = checkNumber(this, 'duration', duration ?? lastKey, 0);
    this.events = events;
  }

  /** Frozen. Assign a new array to give a loaded clip events. */
  get events(): readonly ClipEvent[] {
    return this.#events;
  }
  set events(events: readonly ClipEvent[]) {
    if (!Array.isArray(events)) throw invalid(this, 'events', 'an array of { name, time }', events);
    const copies = events.map((event: ClipEvent, index) => {
      checkNumber(this, `events[${index}].time`, event?.time, 0, this.duration);
      return Object.freeze({ ...event });
    });
    this.#events = Object.freeze(copies);
  }

  /** How error messages name it. */
  toString(): string {
    return label(this, this.name);
  }
}
