import type { Bindings, RenderPass } from '../../gpu/encoder.js';
import type { Handle } from '../../graph/frame-graph.js';
import type { TextureSet } from '../../render/draw/texture-inputs.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { Node } from '../../scene/node.js';

/** What a node that is not a mesh draws in the transparent pass. */
export interface NodeDraw {
  readonly reads?: readonly Handle<unknown>[];
  readonly textures?: TextureSet;
  /**
   * The pass has the same bindings as for shading meshes. In a tangle it is called for each `slab`, which are the
   * bindings of transparency/layers.glsl, and should draw only what lies in it.
   */
  draw(pass: RenderPass, slab?: Bindings): void;
  /** Writes its depth for one layer of the peeling. A node whose `_isSheet` is true must have it. */
  peel?(pass: RenderPass): void;
}

/** A node whose `_blends` is true. It takes its place among the transparent meshes by its sphere. */
export interface BlendingNode extends Node {
  /** Default `'alpha'`. */
  readonly blend?: string;
  /** Whether it is one surface, and so worth peeling where it crosses something. */
  readonly _isSheet?: boolean;
  /** `null` if it has nothing to draw. */
  _planDraw(view: ViewPlan): NodeDraw | null;
}
