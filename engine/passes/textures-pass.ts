import { NestedSource } from '../render/nested-source.js';
import type { Pass } from '../render/pass.js';
import type { ViewFrame } from '../render/view-frame.js';

/** Draws the nested views that the view's textures show, then brings all its textures up to date. */
export const texturesPass: Pass = {
  name: 'textures',
  reads: [],
  writes: ['textures'],
  run(frame): void {
    drawNestedViews(frame);
    for (const group of frame.drawList.groups) group.fetchTextures(frame.renderer);
  },
};

function drawNestedViews({ drawList, renderer, state }: ViewFrame): void {
  let sources: Set<NestedSource> | undefined;
  for (const { inputs } of drawList.groups) {
    for (const { texture } of inputs) {
      if (texture instanceof NestedSource) (sources ??= new Set()).add(texture);
    }
  }
  sources?.forEach((source) => {
    const view = source._viewFor(state, renderer.drawing.length - 1);
    if (view) renderer.services.sceneManager._renderNested(view);
  });
}
