import type { Pass } from '../render/pass.js';

/** Draws the nested views that the view's textures show, then brings all its textures up to date. */
export const texturesPass: Pass = {
  name: 'textures',
  reads: [],
  writes: ['textures'],
  run(frame): void {
    const { nested, drawList, state } = frame;
    nested.draw(state._scene.background);
    nested.draw(state._scene.environment);
    nested.feed(drawList.groups);
  },
};
