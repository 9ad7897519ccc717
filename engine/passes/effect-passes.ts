import type { Pass } from '../render/pass.js';
import { AT } from '../render/view/view-uniforms.js';

export const lightingEffectsPass: Pass = {
  name: 'lightingEffects',
  reads: ['depth'],
  writes: ['lighting'],
  applies: (frame) => frame.effects.has('lighting'),
  run(frame): void {
    const { device } = frame.renderer;
    frame.color = frame.borrow('rgba8', 'single', 0.5);
    device.beginPass(frame.color.target);
    device.clearColor(1, 1, 1, 1);
    frame.effects.run('lighting');
    frame.nested.restore();
    frame.textures.scOcclusion = frame.keep(frame.color).texture;
    frame.color = null;
    frame.textures.scDepth = frame.depth!.depthTexture;
    frame.uniforms.ints[AT.hasOcclusion] = 1;
    frame.uniforms.touch();
  },
};

export const hdrEffectsPass: Pass = {
  name: 'hdrEffects',
  reads: ['light'],
  writes: ['light'],
  applies: (frame) => frame.effects.has('hdr'),
  run: (frame) => frame.effects.run('hdr'),
};

export const screenFiltersPass: Pass = {
  name: 'screenFilters',
  reads: ['display'],
  writes: ['display'],
  applies: (frame) => !frame.destination.hdr && frame.effects.has('screen'),
  run: (frame) => frame.effects.run('screen'),
};
