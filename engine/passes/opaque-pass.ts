import { drawBatches } from '../render/batching/draw-batches.js';
import type { Pass } from '../render/pass.js';

/** Opens the scene's HDR target on the background, and draws what the depth buffer keeps in order. */
export const opaquePass: Pass = {
  name: 'opaque',
  reads: ['textures', 'lighting'],
  writes: ['scene'],
  run(frame): void {
    const { device } = frame.renderer;
    const { background } = frame.state._scene;
    frame.color = frame.borrow(device.hdrFormat, frame.multisampled ? 'multisampled' : 'with-depth');
    device.beginPass(frame.color.target);
    if (Array.isArray(background)) device.clearColor(background[0], background[1], background[2], 1);
    else device.clearColor(0, 0, 0, background ? 1 : 0);
    device.clearDepth();
    drawBatches(frame, 0, frame.drawList.firstOrdered, 'color');
  },
};
