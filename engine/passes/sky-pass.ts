import source from '../../shaders/environment/sky.glsl';
import type { GpuTarget } from '../gpu/target.js';
import type { Pass } from '../render/pass.js';
import { Texture } from '../resources/texture.js';
import { SkyInputs } from './sky-inputs.js';

class SkyDraw extends SkyInputs {
  target: GpuTarget | null = null;
  readonly behind = true;
}

/** Draws a background texture, after the opaque meshes, so that only the pixels that show it pay for it. */
export const skyPass: Pass = {
  name: 'sky',
  reads: ['scene'],
  writes: ['scene'],
  applies: (frame) => frame.state._scene.background instanceof Texture,
  run(frame): void {
    const draw = frame.renderer.part(SkyDraw);
    draw.set(frame.renderer, frame.state._scene.background as Texture);
    draw.target = frame.color!.target;
    frame.fullscreen(source, draw, draw);
  },
};
