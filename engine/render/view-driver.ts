import type { RenderState } from './render-state.js';
import type { SceneTables } from './tables/scene-tables.js';
import type { ViewFrame } from './view-frame.js';

/** The seam for a view of the engine's own, such as a shadow map, which the scene manager nests like any other. */
export interface ViewDriver {
  /** Its name in `engine.stats.passes`. */
  readonly name: string;
  /** Fills the state's camera and selection. */
  select(state: RenderState): void;
  draw(frame: ViewFrame, tables: SceneTables): void;
}
