export { AnimationClip, type AnimationClipOptions } from './clip.js';
export {
  AnimationPlayer,
  type AnimationEvents,
  type AnimationPlayerOptions,
  type PlayOptions,
} from './player.js';
export type { Interpolation, Track, TrackOptions, TrackProperty } from './track.js';
