import fragmentStage from '../../../shaders/screen/fragment-stage.glsl';
import vertexStage from '../../../shaders/screen/vertex-stage.glsl';
import type { Bindable, Encoder, PassDescriptor, RenderPass } from '../../gpu/encoder.js';
import type { UniformValue } from '../../gpu/program.js';
import { REPLACE, type FixedState } from '../../gpu/state-cache.js';
import { NO_VERTICES, type VertexArray } from '../../gpu/vertex-array.js';
import type { Size } from '../../math/rectangle.js';
import { addChunks, assemble, declareUniform } from '../../shader/chunks.js';
import type { FindFile } from '../../shader/preprocess.js';
import {
  Shader,
  type ProgramVariants,
  type ShaderHost,
  type ShaderSource,
  type Variant,
} from '../../shader/shader.js';
import { joinLines } from '../../shader/source-line.js';
import { NO_CODE, readUserCode, type UserCode } from '../../shader/user-code.js';

addChunks({
  'screen/fragment-stage.glsl': fragmentStage,
  'screen/vertex-stage.glsl': vertexStage,
  'screen/pixel.glsl': 'vec4 pixel(vec2 uv);\n#include "fragment-stage.glsl"',
});

/** The source of a `pixel` function. Or, for one that needs other chunks, its own chunk, which first includes screen/pixel.glsl. */
export type PixelCode = string | { readonly chunk: string };

/** The only variant of a fullscreen shader. */
export const PIXEL_VARIANT: Variant = { stage: 'screen/fragment-stage.glsl', defines: [] };

export interface PixelSource extends ShaderSource {
  /** The user's code with its includes, without comments. */
  readonly code: string;
  /** For a vertex stage that takes the corners of the triangle as an attribute. */
  readonly corners?: VertexArray;
}

/** Translates fullscreen code that was written for another engine. */
export type Dialect = (source: string, find: FindFile) => PixelSource;

export interface FullscreenOptions {
  /** What `screen(uv)` reads. */
  readonly screen?: Bindable & Size;
  /** The part of `screen` that `scReadLight` reads. Default all. */
  readonly screenArea?: Size;
  /** Its plain uniforms. Its samplers are among the pass's bindings. */
  readonly uniforms?: Readonly<Record<string, UniformValue>>;
  /** Default {@link REPLACE}. With a depth test, it draws only where the depth buffer is still clear. */
  readonly state?: FixedState;
  /** 1 on each axis along which the target is stored mirrored. */
  readonly flip?: readonly number[];
  /** `'opaque'` writes an alpha of 1. `'limiting'` keeps the colour within the function's alpha, so that it can be blended. */
  readonly alpha?: 'opaque' | 'limiting';
}

const UNFLIPPED = [0, 0];
/** Bounds the cache, since a live editor makes a new source with every keystroke. */
const MOST_SHADERS = 256;

/** Runs a `vec4 pixel(vec2 uv)` function over a target. Users' filters and the engine's own passes share it. */
export class Fullscreen {
  readonly #host: ShaderHost;
  readonly #shaders = new Map<Dialect, Map<string, Shader<PixelSource>>>();

  constructor(host: ShaderHost) {
    this.#host = host;
  }

  shaderOf(source: PixelCode, dialect: Dialect = this.#ownDialect): Shader<PixelSource> {
    if (typeof source !== 'string') return this.shaderOf(source.chunk, this.#chunkDialect);
    let shaders = this.#shaders.get(dialect);
    if (!shaders) this.#shaders.set(dialect, (shaders = new Map()));
    const shader = shaders.get(source) ?? new Shader(this.#host, dialect.bind(null, source));
    // A map keeps its order of insertion, so the least recently used shader is the first.
    shaders.delete(source);
    shaders.set(source, shader);
    if (shaders.size > MOST_SHADERS) {
      const [[oldestSource, oldest]] = shaders;
      shaders.delete(oldestSource);
      oldest.destroy();
    }
    return shader;
  }

  /** Draws one of the engine's own functions at once, in a pass of its own that belongs to no view. */
  drawNow(encoder: Encoder, source: PixelCode, to: PassDescriptor, options: FullscreenOptions): void {
    const variants = this.shaderOf(source).linked('Engine');
    const bindings = { ScGlobals: null, scScreen: options.screen ?? null, ...to.bindings };
    encoder.pass({ ...to, bindings }, (pass) =>
      drawFullscreen(pass, variants, to.viewport ?? to.color![0]!, options),
    );
  }

  readonly #ownDialect: Dialect = (source, find) =>
    this.#sourceOf(PIXEL_VARIANT.stage, readUserCode('source', source, find));

  readonly #chunkDialect: Dialect = (chunk) => this.#sourceOf(chunk, NO_CODE);

  #sourceOf(stage: string, { uniforms, code }: UserCode): PixelSource {
    const farthest = this.#host.device.capabilities.zeroToOneDepth ? '0.0' : '-1.0';
    return {
      uniforms,
      code: joinLines(code),
      firstVariant: PIXEL_VARIANT,
      stages: () => ({
        vertex: assemble('screen/vertex-stage.glsl', [`SC_FARTHEST ${farthest}`]),
        fragment: assemble(stage, [], [...uniforms.map(declareUniform), ...code]),
      }),
    };
  }
}

/** Draws a fullscreen triangle over a viewport of `size`. The open pass must bind `screen` as `scScreen`. */
export function drawFullscreen(
  pass: RenderPass,
  variants: ProgramVariants<PixelSource>,
  size: Size,
  { screen, screenArea = screen, uniforms, state = REPLACE, flip = UNFLIPPED, alpha }: FullscreenOptions,
): void {
  const { corners = null } = variants.source;
  const isScreenSize = size.width === screenArea?.width && size.height === screenArea.height;
  const program = variants.start(PIXEL_VARIANT).linked();
  pass.setPipeline(program.pipeline(state, pass.formats, corners?.layout ?? NO_VERTICES));
  pass.setUniforms({
    scFlip: flip,
    scScreenSize: [screenArea?.width ?? 1, screenArea?.height ?? 1],
    scTargetIs: [isScreenSize, alpha === 'opaque', alpha === 'limiting'].map(Number),
  });
  if (uniforms) pass.setUniforms(uniforms);
  pass.draw('triangles', corners, 3);
}
