import { drawBatches } from '../render/batching/draw-batches.js';
import type { Pass } from '../render/pass.js';

/** Draws the depth of what is opaque into a texture, which the multisampled scene's own depth cannot be. */
export const depthPass: Pass = {
  name: 'depth',
  reads: ['textures'],
  writes: ['depth'],
  run(frame): void {
    const { device } = frame.renderer;
    frame.depth = frame.borrow('depth32f');
    device.beginPass(frame.depth.target);
    device.clearDepth();
    drawBatches(frame, 0, frame.drawList.firstOrdered, 'depth');
  },
};
