import type { Owner } from '../../core/checks.js';
import { EngineError } from '../../core/errors.js';
import type { GpuBuffer } from '../../gpu/buffer.js';
import type { Rectangle } from '../../gpu/device.js';
import { createPipeline, type Pipeline } from '../../gpu/pipeline.js';
import type { GpuTarget } from '../../gpu/target.js';
import { GpuTexture } from '../../gpu/texture.js';
import type { UniformDeclaration } from '../../shader/declarations.js';
import { readUserCode } from '../../shader/user-code.js';
import { PooledImage } from '../cache/target-pool.js';
import type { Renderer } from '../renderer.js';
import { assemble, declareUniform } from './assemble.js';
import { checkSamplerValue } from './samplers.js';
import { Shader, type Recipe, type Revision } from './shader.js';

/** Where a fullscreen draw goes. A {@link PooledImage} is one. */
export interface Destination {
  /** `null` is the canvas. */
  readonly target: GpuTarget | null;
  /** Default all of it. */
  readonly area?: Rectangle;
  /** 1 on each axis along which the target is stored mirrored. */
  readonly flip?: readonly number[];
  /** Lays premultiplied colour over what is there, in place of replacing it. */
  readonly over?: boolean;
  /** Draws only where the target's depth buffer is still clear. */
  readonly behind?: boolean;
}

/** Whose draw it is: the block that `frame` and `view` are read from, and the name for errors. */
export interface Drawer {
  readonly block: GpuBuffer;
  readonly owner: Owner;
  /** The view's depth buffer. Asking may draw it. */
  depthTexture(): GpuTexture;
}

interface Ready {
  readonly replace: Pipeline;
  readonly over: Pipeline;
  readonly behind: Pipeline;
  readonly readsDepth: boolean;
  readonly textures: Record<string, GpuTexture>;
}

const UNFLIPPED = [0, 0];

/** Runs a `vec4 pixel(vec2 uv)` function over a target. Users' filters and the engine's own passes share it. */
export class Fullscreen {
  readonly #renderer: Renderer;
  readonly #shaders = new Map<string, Shader>();
  readonly #ready = new WeakMap<Revision, Ready>();

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
  }

  shaderOf(source: string): Shader {
    return this.#shaders.get(source) ?? this.#createShader(source);
  }

  /** @throws EngineError if the source does not compile or a uniform is not rightly fed. Nothing is then drawn. */
  draw(
    source: string,
    uniforms: object | null,
    screen: GpuTexture | null,
    to: Destination,
    drawer: Drawer = this.#renderer.outsideViews,
  ): void {
    const { owner } = drawer;
    const { device, services, blanks } = this.#renderer;
    const shader = this.shaderOf(source);
    const revision = shader.revision(owner);
    if (!revision) throw shader.error;
    const ready = this.#ready.get(revision) ?? this.#makeReady(revision);
    const { program } = ready.replace;

    if (ready.readsDepth) ready.textures.scDepth = drawer.depthTexture();
    // Feeding may itself draw, to bring a texture up to date, so the pass opens only afterwards.
    for (const uniform of revision.uniforms) {
      if (uniform.scalar) {
        program.setUniform(
          uniform.name,
          services.uniforms.readNumbers(owner, uniforms, uniform),
          uniform.count,
        );
      } else {
        ready.textures[uniform.name] = this.#textureFor(owner, uniforms, uniform, to);
      }
    }
    ready.textures.scScreen = screen ?? blanks.white;
    program.setUniform('scFlip', to.flip ?? UNFLIPPED);
    device.beginPass(to.target, to.area);
    if (to.behind) device.setPipeline(ready.behind);
    else device.setPipeline(to.over ? ready.over : ready.replace);
    device.setUniformBlock(drawer.block);
    for (const { name, unit } of program.samplers) device.setTexture(unit, ready.textures[name]);
    device.draw('triangles', null, 3);
  }

  #textureFor(
    owner: Owner,
    uniforms: object | null,
    uniform: UniformDeclaration,
    to: Destination,
  ): GpuTexture {
    const { services, textures, blanks } = this.#renderer;
    const value = services.uniforms.read(owner, uniforms, uniform);
    if (value === to) {
      const message = `${owner}: the uniform "${uniform.name}" reads the image that is being drawn. Use another target.`;
      throw new EngineError('INVALID_ARGUMENT', message);
    }
    if (value instanceof GpuTexture) return value;
    if (value instanceof PooledImage && uniform.type === 'sampler2D') return value.texture;
    const texture = checkSamplerValue(owner, uniform, value);
    return textures.get(texture, 'data') ?? (texture._isCube ? blanks.cube : blanks.white);
  }

  #createShader(source: string): Shader {
    const farthest = this.#renderer.device.capabilities.zeroToOneDepth ? '0.0' : '-1.0';
    const shader = new Shader(this.#renderer, (find): Recipe => {
      const { uniforms, code } = readUserCode('source', source, find);
      return {
        uniforms,
        stages: () => ({
          vertex: assemble('screen/vertex-stage.glsl', [`SC_FARTHEST ${farthest}`], []),
          fragment: assemble('screen/fragment-stage.glsl', [], [...uniforms.map(declareUniform), ...code]),
        }),
      };
    });
    this.#shaders.set(source, shader);
    return shader;
  }

  #makeReady(revision: Revision): Ready {
    const program = revision.program('color');
    const ready = {
      replace: createPipeline(program),
      over: createPipeline(program, { blending: 'over' }),
      behind: createPipeline(program, { depthTest: true }),
      readsDepth: program.samplers.some(({ name }) => name === 'scDepth'),
      textures: {},
    };
    this.#ready.set(revision, ready);
    return ready;
  }
}
