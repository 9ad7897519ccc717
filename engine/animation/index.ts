export { ClipPlayer, type AnimationEvents, type BlendOptions, type PlayOptions } from './clip-player.js';
export { AnimationClip, type AnimationClipOptions, type ClipEvent } from './clip.js';
export { AnimationLayer, type AnimationLayerOptions } from './layer.js';
export { AnimationPlayer, type AnimationPlayerOptions } from './player.js';
export type { Interpolation, Track, TrackOptions, TrackProperty } from './track.js';
