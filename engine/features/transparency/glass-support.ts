import type { ImageHandle } from '../../graph/frame-graph.js';
import type { SceneTarget, ViewPlan } from '../../render/view/view-plan.js';

/** Glass reads a copy of what has been drawn before it, its backdrop. */
export interface Backdrops {
  /** The places in a far-to-near order at which a backdrop is copied, in rising order. There is none without glass. */
  findCuts(slots: Uint32Array, view: ViewPlan): number[];
  /** Adds the passes that copy the scene as it is then. */
  copy(view: ViewPlan, target: SceneTarget): ImageHandle;
}

/** features/glass fills it in, so that a bundle with no lit material has none of that code. */
export const glassSupport: { backdrops: Backdrops | null } = { backdrops: null };
