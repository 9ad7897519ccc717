import { drawBatches } from '../render/batching/draw-batches.js';
import type { Pass } from '../render/pass.js';

/** Draws all that blends, far to near. */
export const transparentPass: Pass = {
  name: 'transparent',
  reads: ['scene'],
  writes: ['scene'],
  applies: ({ drawList }) => drawList.firstTransparent < drawList.batches.count,
  run(frame): void {
    const { drawList, renderer } = frame;
    renderer.device.beginPass(frame.color!.target);
    drawBatches(frame, drawList.firstTransparent, drawList.batches.count, 'color');
  },
};
