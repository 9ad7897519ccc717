import type { GpuTexture } from '../gpu/texture.js';
import type { Renderer } from '../render/view/renderer.js';
import type { Texture } from '../resources/texture.js';

/** The uniforms by which a shader reads a sky of either kind. */
export class SkyInputs {
  isCube = false;
  panorama: GpuTexture | null = null;
  cube: GpuTexture | null = null;

  /** Returns the sky on the GPU, or `null` while it is loading or at fault. */
  set({ textures, blanks, services }: Renderer, sky: Texture, mayFeedBack = false): GpuTexture | null {
    let source: GpuTexture | null = null;
    try {
      source = textures.get(sky, 'color', mayFeedBack);
    } catch (error) {
      services.problems.report(sky, error);
    }
    this.isCube = !!source?.cube;
    this.panorama = source && !source.cube ? source : blanks.black;
    this.cube = source?.cube ? source : blanks.cube;
    return source;
  }
}
