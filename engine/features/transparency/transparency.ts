import type { RenderPass } from '../../gpu/encoder.js';
import type { Handle } from '../../graph/frame-graph.js';
import type { DrawList } from '../../render/draw/draw-list.js';
import type { TextureSet } from '../../render/draw/texture-inputs.js';
import type { FrameCounters } from '../../render/frames/frame-stats.js';
import type { Feature, RenderServices, WarmUp } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import type { Node } from '../../scene/node.js';
import { FaceCache } from './faces.js';
import { needsFaceOrder, OrderedBatcher } from './ordered-batcher.js';

/** What a node that is not a mesh draws in the transparent pass. */
export interface NodeDraw {
  readonly reads?: readonly Handle<unknown>[];
  readonly textures?: TextureSet;
  /** The pass has the same bindings as for shading meshes. */
  draw(pass: RenderPass): void;
}

/** A node whose `_blends` is true. It takes its place among the transparent meshes by the centre of its sphere. */
export interface BlendingNode extends Node {
  /** `null` if it has nothing to draw. */
  _planDraw(view: ViewPlan): NodeDraw | null;
}

/**
 * A depth offset that keeps a decal in front of its opaque surface, whose depth was rounded differently in a
 * depth partition.
 */
const PARTITION_ROUNDING = 2 ** -23;

/** A view's draw list of the meshes whose order matters, and the other nodes that are drawn among them. */
class OrderedList {
  /** `null` if there is nothing to draw. */
  readonly list: DrawList | null = null;
  readonly nodes: { node: BlendingNode; beforeBatch: number }[] = [];

  constructor(view: ViewPlan) {
    const { selection, store } = view;
    // It is kept even while nothing transparent is in view, so that turning back to such a mesh uploads nothing.
    const batcher = view.retained(OrderedBatcher);
    if (selection.orderedOpaque.length + selection.transparent.length === 0) return;
    const list = (this.list = batcher.list);
    selection.tally(store);
    list.begin(store, view.gpuScene, [selection.orderedKeys], view.frame.inputs);
    const interruptions = batcher.append(
      selection,
      view.camera,
      view.services.feature(Transparency).faceCache,
    );
    list.finish();
    this.nodes = interruptions.map(({ slot, beforeBatch }) => ({
      node: store.nodes[slot] as BlendingNode,
      beforeBatch,
    }));
  }
}

/** Builds the list before shadows are planned, since it may hold mirrors. */
export class OrderedLists implements Feature {
  plan(view: ViewPlan): void {
    const { list } = view.part(OrderedList);
    if (list) view.planPictures(list.groups);
  }
}

/** Draws everything whose order matters, far to near: opaque meshes that ignore depth, then everything that blends. */
export class Transparency implements Feature {
  readonly faceCache = new FaceCache();
  readonly #counters: FrameCounters;

  constructor({ counters }: RenderServices) {
    this.#counters = counters;
  }

  plan(view: ViewPlan): void {
    const { colorPass } = view;
    const { list, nodes } = view.part(OrderedList);
    if (!list) return;
    const nodeDraws = nodes.flatMap(({ node, beforeBatch }) => {
      const planned = node._planDraw(view);
      return planned ? [{ ...planned, beforeBatch }] : [];
    });

    const draw = (pass: RenderPass): void => {
      // These are drawn without depth partitions, since blending would show any crack or overlap between them.
      if (view.opaque.isPartitioned) pass.setDepthRange(PARTITION_ROUNDING, 1);
      let start = 0;
      for (const { beforeBatch, draw } of nodeDraws) {
        if (beforeBatch > start)
          this.#counters.triangles += list.draw(pass, colorPass, undefined, start, beforeBatch);
        start = beforeBatch;
        draw(pass);
      }
      this.#counters.triangles += list.draw(pass, colorPass, undefined, start);
    };
    view.onScene((target) =>
      view.addPass({
        name: 'transparent',
        ...target,
        bindings: view.bindings,
        reads: nodeDraws.flatMap(({ reads }) => reads ?? []),
        textures: [...list.groups, ...nodeDraws.flatMap(({ textures }) => textures ?? [])],
        draw,
      }),
    );
  }

  /** Builds the BSP trees that the first sort would. */
  warmUp({ store: { meshes } }: WarmUp): void {
    meshes.materialIds.forEach((id, slot) => {
      const material = meshes.materials.items[id];
      if (!material || material._isSolid) return;
      const faces = this.faceCache.use(meshes.geometries.items[meshes.geometryIds[slot]]!);
      if (needsFaceOrder(material, faces)) faces.prepare();
    });
  }
}
