import irradianceSource from '../../../shaders/environment/irradiance.glsl';
import radianceSource from '../../../shaders/environment/radiance.glsl';
import toCubeSource from '../../../shaders/environment/to-cube.glsl';
import { GpuTarget } from '../../gpu/target.js';
import { fullMipCount, GpuTexture } from '../../gpu/texture.js';
import type { Pass } from '../../render/pass.js';
import type { Renderer } from '../../render/view/renderer.js';
import { AT } from '../../render/view/view-uniforms.js';
import type { Texture } from '../../resources/texture.js';
import { SkyInputs } from '../../passes/sky-inputs.js';

/** Rings and spokes for each level of the radiance cube, which light/lighting.glsl spaces as 5 r (2 - r). */
const SAMPLES = [
  [1, 1],
  [8, 9],
  [9, 14],
  [10, 20],
  [12, 32],
  [12, 40],
];
const IRRADIANCE_SIZE = 16;

/** Gives the view its scene's environment, filtered anew whenever its source has changed. */
export const environmentPass: Pass = {
  name: 'environment',
  reads: [],
  writes: ['lighting'],
  applies: (frame) => frame.state._scene.environment !== null && !frame.rehearsal,
  run({ renderer, state, textures, uniforms }): void {
    const source = state._scene.environment!;
    const filtered = renderer.textures.derivedFrom(source, FilteredEnvironment);
    // A cube that lights its own scene would otherwise be filtered again for each of its faces.
    if (state._framebuffer?._cube?.texture !== source) filtered.update(source);
    if (!filtered.cubes) return;
    textures.scRadiance = filtered.cubes.radiance;
    textures.scIrradiance = filtered.cubes.irradiance;
    uniforms.floats[AT.environmentIntensity] = state._scene.environmentIntensity;
    uniforms.touch();
  },
  prepare(renderer, { scene: { environment } }): void {
    if (environment) renderer.textures.derivedFrom(environment, FilteredEnvironment).update(environment);
  },
};

type Cubes = Record<'sharp' | 'radiance' | 'irradiance', GpuTexture>;

class FilteredEnvironment {
  cubes: Cubes | null = null;
  readonly #renderer: Renderer;
  readonly #inputs = new SkyInputs();
  #version = -1;

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
  }

  update(texture: Texture): void {
    // A probe is made to light the scene that it is drawn from.
    const source = this.#inputs.set(this.#renderer, texture, true);
    if (!source || source.version === this.#version) return;
    this.#version = source.version;
    const size = (source.cube ? source.width : source.width / 4) > 128 ? 256 : 128;
    if (this.cubes?.sharp.width !== size) this.#allocate(size);
    const { sharp, radiance, irradiance } = this.cubes!;

    this.#drawFaces(toCubeSource, { ...this.#inputs, size }, sharp, 0);
    sharp.generateMipmaps();
    SAMPLES.forEach(([rings, spokes], level) => {
      const roughness = 1 - Math.sqrt(1 - level / (SAMPLES.length - 1));
      this.#drawFaces(radianceSource, { cube: sharp, roughness, rings, spokes }, radiance, level);
    });
    this.#drawFaces(irradianceSource, { cube: sharp }, irradiance, 0);
  }

  destroy(): void {
    for (const cube of Object.values(this.cubes ?? {})) cube.destroy();
  }

  #allocate(size: number): void {
    const { device } = this.#renderer;
    const cube = (side: number, levels: number): GpuTexture =>
      new GpuTexture(device, { width: side, height: side, format: device.hdrFormat, cube: true, levels });
    this.destroy();
    this.cubes = {
      sharp: cube(size, fullMipCount(size, size)),
      radiance: cube(size, SAMPLES.length),
      irradiance: cube(IRRADIANCE_SIZE, 1),
    };
  }

  #drawFaces(source: string, uniforms: object, color: GpuTexture, level: number): void {
    const { device, fullscreen } = this.#renderer;
    for (let face = 0; face < 6; face++) {
      const target = new GpuTarget(device, { color, face, level });
      fullscreen.draw(source, { ...uniforms, face }, null, { target });
      target.destroy();
    }
  }
}
