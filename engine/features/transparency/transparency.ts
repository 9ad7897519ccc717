import type { Pass } from '../../render/pass.js';

/** Draws all whose order matters, far to near: opaque meshes that ignore depth, then all that blends. */
export const transparentPass: Pass = {
  name: 'transparent',
  reads: ['scene'],
  writes: ['scene'],
  applies: ({ drawList }) => drawList.firstOrdered < drawList.batches.count,
  run(frame): void {
    frame.resumeScene();
    frame.meshes.drawOrdered();
  },
};
