/*
 * Depth peeling (Everitt 2001), of depth alone. The nearest few layers of a tangle cut each pixel's ray into slabs. The
 * tangle is then drawn once for each slab, far to near, and each fragment is kept in just one of them. So it blends into
 * the multisampled scene as usual, and whatever lies behind the last layer is still drawn, in its sorted order.
 */
import layersChunk from '../../../shaders/transparency/layers.glsl';
import peelStage from '../../../shaders/transparency/peel-stage.glsl';
import type { Bindings } from '../../gpu/encoder.js';
import type { ImageHandle } from '../../graph/frame-graph.js';
import { DrawList } from '../../render/draw/draw-list.js';
import type { MeshPass } from '../../render/draw/mesh-shaders.js';
import { buildOpaqueList } from '../../render/view/opaque-meshes.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { Selection } from '../../render/visibility/selection.js';
import type { Material } from '../../resources/material.js';
import { addChunks } from '../../shader/chunks.js';
import { depthState } from '../prepass/prepass.js';
import type { NodeDraw } from './blending-node.js';

addChunks({ 'transparency/layers.glsl': layersChunk, 'transparency/peel-stage.glsl': peelStage });

/** Each layer takes an image of the view's size. */
const MOST_LAYERS = 6;
/** A tangle gets fewer layers, but at least one, where drawing it again for each would take more triangles, or fill the view more often, than this. */
const TRIANGLE_BUDGET = 1_000_000;
const FILL_BUDGET = 80;

const draws = (material: Material): boolean => material._blend !== 'opaque';

export const PEEL_PASS: MeshPass = {
  variant: { stage: 'transparency/peel-stage.glsl', defines: [] },
  draws,
  state: depthState,
};
export const SLAB_PASS: MeshPass = {
  variant: { stage: 'mesh/color-stage.glsl', defines: ['SC_SLAB'] },
  shades: true,
  draws,
};

/** Some of a view's blended meshes, batched in any order for a pass that writes their depth. */
export class DepthList extends DrawList {
  readonly #selection = new Selection();

  fill({ store, gpuScene }: ViewPlan, slots: Iterable<number>): this {
    const { opaque } = this.#selection;
    opaque.length = 0;
    for (const slot of slots) if (store.batchKeys.bySlot[slot] !== 0) opaque.push(slot);
    this.#selection.forgetTally();
    buildOpaqueList(this, this.#selection, store, gpuScene, null);
    return this;
  }
}

export function affordableLayers(wanted: number, triangles: number, coverage: number): number {
  return Math.max(
    Math.floor(Math.min(wanted, MOST_LAYERS, TRIANGLE_BUDGET / triangles, FILL_BUDGET / coverage)),
    1,
  );
}

/** Adds the passes that peel `count` layers, and returns those, near to far. */
export function planLayers(
  view: ViewPlan,
  list: DrawList,
  nodes: readonly NodeDraw[],
  count: number,
): ImageHandle[] {
  const layers: ImageHandle[] = [];
  while (layers.length < count) {
    const depth = view.createImage(1, 'depth32f');
    view.addPass({
      name: 'peel',
      depth,
      viewport: view.sceneArea,
      clearDepth: true,
      bindings: { ...view.baseBindings, scNearerLayer: layers.at(-1) ?? null },
      textures: list.groups,
      draw(pass) {
        list.draw(pass, PEEL_PASS);
        for (const node of nodes) node.peel?.(pass);
      },
    });
    layers.push(depth);
  }
  return layers;
}

/** The bindings of each slab, far to near. */
export function slabsOf(layers: readonly ImageHandle[]): Bindings[] {
  return [...layers, null]
    .map((scFartherLayer, index) => ({ scFartherLayer, scNearerLayer: layers[index - 1] ?? null }))
    .reverse();
}
