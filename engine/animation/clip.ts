import { checkNumber, invalid, label } from '../core/checks.js';
import { optionsOf, rejectUnknownOptions } from '../core/options.js';
import { makeTrack, type Track, type TrackOptions } from './track.js';

/** @category Animation */
export interface AnimationClipOptions {
  name?: string;
  tracks: readonly TrackOptions[];
  /** In seconds. By default, the time of the last key. */
  duration?: number;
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

  /** @throws `INVALID_ARGUMENT` for times out of order, or values that do not fit them. */
  constructor(options: AnimationClipOptions) {
    const { name = '', tracks, duration, ...rest } = optionsOf('AnimationClip', options);
    this.name = name;
    rejectUnknownOptions(this, rest);
    if (!Array.isArray(tracks)) throw invalid(this, 'tracks', 'an array', tracks);
    this.tracks = Object.freeze(tracks.map((track, index) => makeTrack(`${this}, track ${index}`, track)));
    const lastKey = this.tracks.reduce((last, { times }) => Math.max(last, times[times.length - 1]), 0);
    this.duration = checkNumber(this, 'duration', duration ?? lastKey, 0);
  }

  /** How error messages name it. */
  toString(): string {
    return label(this, this.name);
  }
}
