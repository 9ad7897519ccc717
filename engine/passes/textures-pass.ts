import type { GpuTexture } from '../gpu/texture.js';
import { NestedSource } from '../render/nested-source.js';
import type { Pass } from '../render/pass.js';
import type { ViewFrame } from '../render/view-frame.js';
import type { Texture } from '../resources/texture.js';

/** Draws the nested views that the view's textures show, then brings all its textures up to date. */
export const texturesPass: Pass = {
  name: 'textures',
  reads: [],
  writes: ['textures'],
  run(frame): void {
    const drawn = drawNestedViews(frame);
    for (const group of frame.drawList.groups) group.fetchTextures(frame.renderer, drawn);
  },
};

function drawNestedViews(frame: ViewFrame): Map<Texture, GpuTexture | null> | undefined {
  let drawn: Map<Texture, GpuTexture | null> | undefined;
  for (const { inputs } of frame.drawList.groups) {
    for (const { texture } of inputs) {
      if (!(texture instanceof NestedSource) || drawn?.has(texture)) continue;
      (drawn ??= new Map()).set(texture, texture._drawFor(frame));
    }
  }
  return drawn;
}
