import { BLACK } from '../core/color.js';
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
    frame.resumeScene();
    const light = Array.isArray(background) ? background : BLACK;
    device.clearColor(light[0], light[1], light[2], background ? 1 : 0);
    device.clearDepth();
    frame.meshes.drawOpaque('color');
  },
};
