import directions from '../../../shaders/environment/directions.glsl';
import lightChunk from '../../../shaders/environment/light.glsl';
import skySource from '../../../shaders/environment/sky.glsl';
import irradianceSource from '../../../shaders/environment/irradiance.glsl';
import radianceSource from '../../../shaders/environment/radiance.glsl';
import toCubeSource from '../../../shaders/environment/to-cube.glsl';
import { Vec4Block } from '../../gpu/buffer.js';
import { GpuCache } from '../../gpu/cache.js';
import type { Bindings } from '../../gpu/encoder.js';
import type { UniformValue } from '../../gpu/program.js';
import type { FixedState } from '../../gpu/state-cache.js';
import { fullMipCount, GpuTexture } from '../../gpu/texture.js';
import { optionalCode } from '../../render/draw/mesh-programs.js';
import type { TextureSet } from '../../render/draw/texture-inputs.js';
import type { Feature, RenderServices, WarmUp } from '../../render/view/feature.js';
import type { ViewPlan } from '../../render/view/view-plan.js';
import { Texture } from '../../resources/texture.js';
import type { SceneStore } from '../../scene/scene-store.js';
import type { Scene } from '../../scene/scene.js';
import { addChunks } from '../../shader/chunks.js';
import { lightScaleOf } from '../textures/texture-source.js';

addChunks({
  'hooks/screen-functions': directions,
  'hooks/surroundings': lightChunk,
  'hooks/radiance':
    '#ifndef SC_NO_ENVIRONMENT\nlight += scEnvironmentRadiance(normal, scTowardsEye, roughness);\n#endif',
  'hooks/irradiance':
    '#ifndef SC_NO_ENVIRONMENT\nirradiance += scEnvironmentIrradiance(scLitNormal);\n#endif',
});

const ENVIRONMENT_CODE = optionalCode('SC_NO_ENVIRONMENT');

/**
 * The sample rings and spokes for each mip level of the radiance cube. environment/light.glsl reads roughness
 * r from level 5 r (2 - r).
 */
const SAMPLES = [
  [1, 1],
  [8, 9],
  [9, 14],
  [10, 20],
  [12, 32],
  [12, 40],
];
const IRRADIANCE_SIZE = 16;
const LIVE_SIZE = 64;

/** Draws only where no opaque mesh has, so that only the pixels that show the sky pay for it. */
export const BEHIND_ALL: FixedState = { depthTest: true };

/** A sky that a feature draws for itself as the background. It may change in every frame, and is never turned. */
interface LiveSky extends Texture {
  /** What its pixels are multiplied by. */
  readonly _brightness: number;
}

function isLive(sky: Texture): sky is LiveSky {
  return '_brightness' in sky;
}

/** A scene's `environment`, as image-based lighting, and its `background` if that is a sky. */
export class Environment implements Feature {
  readonly #filtered: GpuCache<Texture, FilteredEnvironment>;

  constructor(services: RenderServices) {
    this.#filtered = new GpuCache(services.collector, () => new FilteredEnvironment(services));
  }

  plan(view: ViewPlan): void {
    const { background } = view;
    const { environment } = view.scene;
    view.bindings.ScEnvironmentBlock = view.bindings.scRadiance = view.bindings.scIrradiance = null;
    if (background instanceof Texture && !isLive(background)) planSky(view, background);
    if (environment) this.#planLighting(view, environment);
  }

  warmUp({ store }: WarmUp): void {
    const { environment } = store.nodes[0] as Scene;
    if (environment) this.#filtered.use(environment).update(environment);
  }

  keepHeld({ nodes }: SceneStore): void {
    const { environment } = nodes[0] as Scene;
    if (environment) this.#filtered.keep(environment);
  }

  #planLighting(view: ViewPlan, source: Texture): void {
    const { bindings } = view;
    view.needCode(ENVIRONMENT_CODE);
    const filtered = this.#filtered.use(source);
    view.planPictures([skySet(source)]);
    // A cube framebuffer that lights its own scene would otherwise be prefiltered again for each of its faces.
    if (view.state._framebuffer?._cube?.texture !== source) {
      view.graph.addPass({ name: 'environment', run: () => filtered.update(source) });
    }
    const block = view.retained(Vec4Block, Environment);
    block.floats[0] =
      view.scene.environmentIntensity * (isLive(source) ? source._brightness : lightScaleOf(source));
    block.floats.set(isLive(source) ? [1, 0] : turnOf(view.scene), 1);
    block.upload();
    bindings.ScEnvironmentBlock = block;
    bindings.scRadiance = filtered.radiance;
    bindings.scIrradiance = filtered.irradiance;
  }
}

function turnOf({ environmentRotation }: Scene): number[] {
  return [Math.cos(environmentRotation), Math.sin(environmentRotation)];
}

function planSky(view: ViewPlan, sky: Texture): void {
  const textures = [skySet(sky)];
  view.planPictures(textures);
  view.onScene((target) => {
    const uniforms = {
      isCube: sky._isCube,
      scale: lightScaleOf(sky) * view.scene.backgroundIntensity,
      turn: turnOf(view.scene),
    };
    view.addFullscreen(skySource, { name: 'sky', ...target, textures, uniforms, state: BEHIND_ALL });
  });
}

/** The shaders that read a sky have both a cube and a panorama sampler. The unused one is left blank. */
function skySet(texture: Texture): TextureSet {
  const input = {
    sampler: texture._isCube ? 'cube' : 'panorama',
    texture,
    usage: lightScaleOf(texture) > 1 ? 'sky' : 'color',
    placeholder: 'black',
  } as const;
  return { inputs: [input], bindings: { cube: null, panorama: null } };
}

/** The cubes that an environment is prefiltered into. They are blank until its source has loaded. */
class FilteredEnvironment {
  readonly radiance: { resource: GpuTexture | null } = { resource: null };
  readonly irradiance: { resource: GpuTexture | null } = { resource: null };
  #sharp: GpuTexture | null = null;
  readonly #services: RenderServices;
  #version = -1;

  constructor(services: RenderServices) {
    this.#services = services;
  }

  /** Filters it anew if its source has changed. */
  update(texture: Texture): void {
    const { textures } = this.#services;
    const version = textures.versionOf(texture);
    if (version === this.#version) return;
    const set = skySet(texture);
    // Binding without a view skips the feedback check, since a probe is meant to light the scene that it is drawn from.
    textures.bind({ ...set, inputs: [{ ...set.inputs[0], placeholder: undefined }] });
    const source = set.bindings[set.inputs[0].sampler] as GpuTexture | null;
    if (!source) return;
    this.#version = version;
    const isLarge = (source.cube ? source.width : source.width / 4) > 128;
    const size = isLive(texture) ? LIVE_SIZE : isLarge ? 256 : 128;
    if (this.#sharp?.width !== size) this.#allocate(size);
    const sharp = this.#sharp!;

    this.#drawFaces(toCubeSource, set.bindings, { isCube: source.cube, size }, sharp);
    sharp.generateMipmaps();
    SAMPLES.forEach(([rings, spokes], level) => {
      const roughness = 1 - Math.sqrt(1 - level / (SAMPLES.length - 1));
      this.#drawFaces(
        radianceSource,
        { cube: sharp },
        { roughness, rings, spokes },
        this.radiance.resource!,
        level,
      );
    });
    this.#drawFaces(irradianceSource, { cube: sharp }, {}, this.irradiance.resource!);
  }

  destroy(): void {
    for (const cube of [this.#sharp, this.radiance.resource, this.irradiance.resource]) cube?.destroy();
  }

  #allocate(size: number): void {
    const { device } = this.#services;
    const cube = (side: number, levels: number): GpuTexture =>
      new GpuTexture(device, { width: side, height: side, format: device.hdrFormat, cube: true, levels });
    this.destroy();
    this.#sharp = cube(size, fullMipCount(size, size));
    this.radiance.resource = cube(size, SAMPLES.length);
    this.irradiance.resource = cube(IRRADIANCE_SIZE, 1);
  }

  #drawFaces(
    source: string,
    bindings: Bindings,
    uniforms: Record<string, UniformValue>,
    to: GpuTexture,
    level = 0,
  ): void {
    const { encoder, fullscreen } = this.#services;
    for (let face = 0; face < 6; face++) {
      fullscreen.drawNow(
        encoder,
        source,
        { color: [to], layer: face, level, bindings },
        { uniforms: { ...uniforms, face } },
      );
    }
  }
}
