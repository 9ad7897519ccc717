import type { Owner } from '../../core/checks.js';
import { EngineError } from '../../core/errors.js';
import { GpuBuffer } from '../../gpu/buffer.js';
import type { Rectangle } from '../../gpu/state-cache.js';
import { createPipeline, type Pipeline } from '../../gpu/pipeline.js';
import type { GpuTarget } from '../../gpu/target.js';
import { GpuTexture } from '../../gpu/texture.js';
import { VertexArray } from '../../gpu/vertex-array.js';
import type { UniformDeclaration } from '../../shader/declarations.js';
import type { FindFile } from '../../shader/preprocess.js';
import { joinLines } from '../../shader/source-line.js';
import { readUserCode } from '../../shader/user-code.js';
import { PooledImage } from '../../graph/image-pool.js';
import type { NestedPictures } from '../nested-pictures.js';
import type { Renderer } from '../view/renderer.js';
import { assemble, declareUniform } from '../../shader/chunks.js';
import { checkSamplerValue } from '../programs/samplers.js';
import { Shader, type Recipe, type Revision } from '../../shader/shader.js';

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
  /** Writes an alpha of 1, whatever the function gives. */
  readonly opaque?: boolean;
  /** Draws only where the target's depth buffer is still clear. */
  readonly behind?: boolean;
}

/** Whose draw it is: the block that `frame` and `view` are read from, and the name for errors. */
export interface Drawer {
  readonly block: GpuBuffer;
  readonly owner: Owner;
  /** Whether the picture holds displayed values rather than light. */
  readonly isDisplayed?: boolean;
  /** Draws the views that textures show. */
  readonly nested?: NestedPictures;
  /** What the view has of the scene. Asking may draw it. */
  image(product: 'depth' | 'surfaces'): PooledImage | null;
}

/** Reads filter code of another language than the engine's own. */
export type Dialect = (source: string, find: FindFile) => Recipe;

interface Ready {
  readonly replace: Pipeline;
  readonly over: Pipeline;
  readonly behind: Pipeline;
  readonly readsDepth: boolean;
  readonly readsSurfaces: boolean;
  readonly textures: Record<string, GpuTexture>;
}

const UNFLIPPED = [0, 0];
const targetIs = [0, 0];
/** A live editor makes a new source with every key. */
const MOST_SHADERS = 256;

/** Runs a `vec4 pixel(vec2 uv)` function over a target. Users' filters and the engine's own passes share it. */
export class Fullscreen {
  readonly #renderer: Renderer;
  readonly #shaders = new Map<Dialect, Map<string, Shader>>();
  readonly #ready = new WeakMap<Revision, Ready>();
  #corners: VertexArray | null = null;

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
  }

  shaderOf(source: string, dialect: Dialect = this.#ownDialect): Shader {
    let shaders = this.#shaders.get(dialect);
    if (!shaders) this.#shaders.set(dialect, (shaders = new Map()));
    let shader = shaders.get(source);
    if (shader) return shader;
    if (shaders.size === MOST_SHADERS) {
      const [[oldestSource, oldest]] = shaders;
      shaders.delete(oldestSource);
      this.#renderer.collector.retire(oldest);
    }
    shaders.set(source, (shader = new Shader(this.#renderer, dialect.bind(null, source))));
    return shader;
  }

  /** Runs one of the engine's own functions, outside any view. */
  draw(source: string, uniforms: object | null, screen: GpuTexture | null, to: Destination): void {
    this.run(this.shaderOf(source), uniforms, screen, to, this.#renderer.outsideViews);
  }

  /** @throws EngineError if the code does not compile or a uniform is not rightly fed. Nothing is then drawn. */
  run(
    shader: Shader,
    uniforms: object | null,
    screen: GpuTexture | null,
    to: Destination,
    drawer: Drawer,
  ): void {
    const { owner } = drawer;
    const { device, services, blanks } = this.#renderer;
    const revision = shader.revision(owner);
    if (!revision) throw shader.error;
    const ready = this.#ready.get(revision) ?? this.#makeReady(revision);
    const { program } = ready.replace;

    // First, since a nested view may run this same program.
    const declared = revision.uniforms;
    for (let i = 0; i < declared.length; i++) {
      const uniform = declared[i];
      if (!uniform.scalar) drawer.nested?.draw(services.uniforms.read(owner, uniforms, uniform));
    }
    if (ready.readsSurfaces) ready.textures.scSurfaces = drawer.image('surfaces')?.texture ?? blanks.black;
    if (ready.readsDepth) ready.textures.scDepth = drawer.image('depth')?.depthTexture ?? blanks.black;
    // Feeding may itself draw, to bring a texture up to date, so the pass opens only afterwards.
    for (let i = 0; i < declared.length; i++) {
      const uniform = declared[i];
      if (uniform.scalar) {
        program.setUniform(
          uniform.name,
          services.uniforms.readNumbers(owner, uniforms, uniform, drawer.isDisplayed),
        );
      } else {
        ready.textures[uniform.name] = this.#textureFor(owner, uniforms, uniform, to);
      }
    }
    ready.textures.scScreen = screen ?? blanks.white;
    revision.recipe.feed?.(program, ready.textures.scScreen);
    program.setUniform('scFlip', to.flip ?? UNFLIPPED);
    const size = to.area ?? to.target!;
    targetIs[0] = size.width === screen?.width && size.height === screen.height ? 1 : 0;
    targetIs[1] = to.opaque ? 1 : 0;
    program.setUniform('scTargetIs', targetIs);
    device.beginPass(to.target, to.area);
    if (to.behind) device.setPipeline(ready.behind);
    else device.setPipeline(to.over ? ready.over : ready.replace);
    device.setUniformBlock(drawer.block);
    const { samplers } = program;
    for (let i = 0; i < samplers.length; i++)
      device.setTexture(samplers[i].unit, ready.textures[samplers[i].name]);
    device.draw('triangles', revision.recipe.needsCorners ? this.#cornerArray() : null, 3);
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

  readonly #ownDialect: Dialect = (source, find) => {
    const farthest = this.#renderer.device.capabilities.zeroToOneDepth ? '0.0' : '-1.0';
    const { uniforms, code } = readUserCode('source', source, find);
    return {
      uniforms,
      readsSurfaces: joinLines(code).includes('screenNormal'),
      ignoresItsTarget: !/gl_FragCoord|dFd|discard/.test(joinLines(code)),
      stages: () => ({
        vertex: assemble('screen/vertex-stage.glsl', [`SC_FARTHEST ${farthest}`], []),
        fragment: assemble('screen/fragment-stage.glsl', [], [...uniforms.map(declareUniform), ...code]),
      }),
    };
  };

  #cornerArray(): VertexArray {
    if (this.#corners) return this.#corners;
    const { device } = this.#renderer;
    const buffer = new GpuBuffer(device, 'vertex', 24);
    buffer.write(0, Float32Array.of(0, 0, 2, 0, 0, 2));
    return (this.#corners = new VertexArray(device, buffer, [{ location: 0, size: 2, byteOffset: 0 }]));
  }

  #makeReady(revision: Revision): Ready {
    const program = revision.program('color');
    const ready = {
      replace: createPipeline(program),
      over: createPipeline(program, { blending: 'over' }),
      behind: createPipeline(program, { depthTest: true }),
      readsSurfaces: program.samplers.some(({ name }) => name === 'scSurfaces'),
      readsDepth: program.samplers.some(({ name }) => name === 'scDepth'),
      textures: {},
    };
    this.#ready.set(revision, ready);
    return ready;
  }
}
