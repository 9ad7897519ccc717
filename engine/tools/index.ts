export { OrbitControls } from './orbit-controls.js';
export type { OrbitControlsOptions, OrbitSettings } from './orbit-settings.js';
export { StatsOverlay, type StatsOverlayOptions } from './stats-overlay.js';
export type { StatsSource } from './stats-source.js';
export { explainBatches, type BatchBreak, type BatchBreakCause } from './explain-batches.js';
