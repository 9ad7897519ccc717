import type { FrameStats } from '../render/frames/frame-stats.js';

/**
 * What a {@link StatsOverlay} and {@link explainBatches} need of an {@link Engine}.
 * @category Tools
 */
export interface StatsSource {
  /** What the last frame cost. */
  readonly stats: FrameStats;
  /** Listens for the start of each frame. */
  on(name: 'frame', listener: () => void): unknown;
  /** Stops listening. */
  off(name: 'frame', listener: () => void): unknown;
}
