import { drawBatches } from '../render/batching/draw-batches.js';
import type { Pass } from '../render/pass.js';

/** Opens the scene's HDR target on the background, and draws all that does not blend. */
export const opaquePass: Pass = {
  name: 'opaque',
  reads: ['textures'],
  writes: ['scene'],
  run(frame): void {
    const { device } = frame.renderer;
    const { background } = frame.state._scene;
    frame.color = frame.borrow(device.hdrFormat, frame.multisampled ? 'multisampled' : 'color-depth');
    device.beginPass(frame.color.target);
    if (background) device.clearColor(background[0], background[1], background[2], 1);
    else device.clearColor(0, 0, 0, 0);
    device.clearDepth();
    drawBatches(frame, 0, frame.drawList.firstTransparent, 'color');
  },
};
