import source from '../../shaders/post/tone-map.glsl';
import type { Pass } from '../render/pass.js';

const CURVES = { none: 0, neutral: 1, aces: 2 } as const;
const uniforms = { curve: 0, exposure: 1, opaque: true };

/** Turns linear light into displayed values, straight into the destination if nothing more is to be done. */
export const toneMapPass: Pass = {
  name: 'toneMap',
  reads: ['light'],
  writes: ['display'],
  applies: (frame) => !frame.destination.hdr,
  run(frame): void {
    const { view } = frame.state;
    uniforms.curve = CURVES[view.toneMapping];
    uniforms.exposure = view.exposure;
    uniforms.opaque = !frame.seeThrough;
    const display = frame.seeThrough || frame.effects.has('screen') ? frame.borrow('rgba8') : null;
    frame.fullscreen(source, uniforms, display ?? frame.openDestination());
    frame.color = display;
    frame.isDisplayed = true;
    frame.returnSpareImages();
  },
};
