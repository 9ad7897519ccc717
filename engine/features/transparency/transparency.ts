import type { RenderPass } from '../../gpu/encoder.js';
import type { Handle } from '../../graph/frame-graph.js';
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

/** Draws everything whose order matters, far to near: opaque meshes that ignore depth, then everything that blends. */
export class Transparency implements Feature {
  readonly faceCache = new FaceCache();
  readonly #counters: FrameCounters;

  constructor({ counters }: RenderServices) {
    this.#counters = counters;
  }

  plan(view: ViewPlan): void {
    const { selection, store, colorPass } = view;
    // It is kept even while nothing transparent is in view, so that turning back to such a mesh uploads nothing.
    const batcher = view.keep(OrderedBatcher);
    if (selection.orderedOpaque.length + selection.transparent.length === 0) return;
    const { list } = batcher;
    selection.tally(store);
    list.begin(store, view.gpuScene, [selection.orderedKeys], view.frame.inputs);
    const interruptions = batcher.append(selection, view.camera, this.faceCache);
    list.finish();
    const nodeDraws = interruptions.flatMap(({ slot, beforeBatch }) => {
      const planned = (store.nodes[slot] as BlendingNode)._planDraw(view);
      return planned ? [{ ...planned, beforeBatch }] : [];
    });
    view.planPictures(list.groups);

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
