import type { Bindings, RenderPass } from '../../gpu/encoder.js';
import type { Handle } from '../../graph/frame-graph.js';
import type { TextureSet } from '../../render/draw/texture-inputs.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { Node } from '../../scene/node.js';

/** What nodes that are not meshes draw in the transparent pass. */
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
  /** Neighbours in the order that have the same key share a draw. */
  readonly _drawKey: object;
  /** Plans such a run of nodes, of which it is the first. `null` if they have nothing to draw. */
  _planDraw(view: ViewPlan, nodes: readonly BlendingNode[]): NodeDraw | null;
}
