import type { Pass } from '../render/pass.js';

/** Makes the scene's samples an image that can be read. */
export const resolvePass: Pass = {
  name: 'resolve',
  reads: ['scene'],
  writes: ['light'],
  run(frame): void {
    const samples = frame.color!;
    if (samples.kind !== 'multisampled') return;
    frame.color = frame.borrow(samples.format);
    frame.renderer.device.resolve(samples.target, frame.color.target);
    frame.returnSpareImages();
  },
};
