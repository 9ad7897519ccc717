export { OrbitControls } from './orbit-controls.js';
export type { OrbitControlsOptions, OrbitSettings } from './orbit-settings.js';
export { StatsOverlay, type StatsOverlayOptions, type StatsSource } from './stats-overlay.js';
