import type { PooledImage } from '../graph/image-pool.js';
import type { DepthSorter } from './visibility/depth-sorter.js';
import type { RenderState } from './view/render-state.js';
import type { SceneTables } from './gpu-scene/scene-tables.js';
import type { ViewFrame } from './view/view-plan.js';

/** The seam for a view of the engine's own, such as a shadow map or a mirror's, which the scene manager nests like any other. */
export interface ViewDriver {
  /** Its name in `engine.stats.passes`. */
  readonly name: string;
  /** Where it draws, in place of the view's framebuffer. It holds linear light. */
  readonly image?: PooledImage | null;
  /** Views with one key share their shadow maps. By default each has its own. */
  readonly shadowKey?: object;
  /** Fills the state's camera and selection. */
  select(state: RenderState, sorter: DepthSorter): void;
  /** In place of the passes. */
  draw?(frame: ViewFrame, tables: SceneTables): void;
}
