import bgeHeader from '../../../shaders/filters/dialect-bge.glsl';
import gameMakerHeader from '../../../shaders/filters/dialect-gamemaker.glsl';
import vertexStage from '../../../shaders/filters/dialect-vertex.glsl';
import flipSource from '../../../shaders/filters/flip.glsl';
import { ShaderError } from '../../core/errors.js';
import { GpuBuffer } from '../../gpu/buffer.js';
import type { UniformValue } from '../../gpu/program.js';
import { VertexArray } from '../../gpu/vertex-array.js';
import type { Size } from '../../math/rectangle.js';
import { PIXEL_VARIANT, type Dialect, type PixelSource } from '../../render/draw/fullscreen.js';
import type { EffectContext } from '../../render/view/effect.js';
import type { RenderServices } from '../../render/view/feature.js';
import { declareUniform } from '../../shader/chunks.js';
import { ENGINE_FOLDER } from '../../shader/compile-error.js';
import { extractUniforms } from '../../shader/declarations.js';
import { preprocess, type FindFile } from '../../shader/preprocess.js';
import { joinLines, type SourceLine } from '../../shader/source-line.js';
import { placeOfEntryPoint } from '../../shader/user-code.js';
import { PlannerContext } from '../post/effect-context.js';
import { declareCounters, deferGlobals } from './desktop-glsl.js';

/** The uniforms that the dialects' headers declare, whether or not the filter does too. */
const PROVIDED = /^(gm_BaseTexture|bgl_(RenderedTexture(Width|Height)?|TextureCoordinateOffset))$/;

/** Screen filters of other engines. Their vertex stage has no `gl_VertexID`, and reads the triangle's corners from a buffer. */
class Dialects {
  readonly bge: Dialect;
  readonly gamemaker: Dialect;

  constructor({ device }: RenderServices) {
    const buffer = new GpuBuffer(device, 'vertex', 24);
    buffer.write(0, Float32Array.of(0, 0, 2, 0, 0, 2));
    const corners = new VertexArray(device, buffer, [{ location: 0, size: 2, byteOffset: 0 }]);
    this.bge = (source, find): PixelSource => ({ ...read(bgeHeader, source, find), corners });
    this.gamemaker = (source, find): PixelSource => ({ ...read(gameMakerHeader, source, find), corners });
  }
}

export function runDialect(
  context: EffectContext,
  dialect: 'bge' | 'gamemaker',
  source: string,
  uniforms: object,
): void {
  const planner = PlannerContext.plannerOf(context);
  const dialects = planner.view.services.feature(Dialects);
  if (dialect === 'gamemaker') return planner.fullscreen(source, uniforms, undefined, dialects.gamemaker);
  // Blender's rows start at the bottom, in `gl_FragCoord` too, so its filters get the picture upside down.
  context.fullscreen(flipSource);
  planner.fullscreen(source, uniforms, undefined, dialects.bge, bgeUniforms(context.color));
  context.fullscreen(flipSource);
}

function bgeUniforms({ width, height }: Size): Record<string, UniformValue> {
  const offsets = [-1, 0, 1].flatMap((x) => [-1, 0, 1].flatMap((y) => [x / width, y / height]));
  return {
    bgl_TextureCoordinateOffset: offsets,
    bgl_RenderedTextureWidth: width,
    bgl_RenderedTextureHeight: height,
  };
}

/**
 * Compiles the filter as GLSL ES 1.00, without the engine's names, since existing filters have variables
 * called `sample` or `view`.
 */
function read(header: string, source: string, find: FindFile): PixelSource {
  const { uniforms: declared, code } = extractUniforms(preprocess('source', source, find));
  if (!/\bmain\s*\(/.test(joinLines(code))) {
    const place = placeOfEntryPoint('source', code, /\bvoid +\w+ *\( *(void *)?\)/);
    throw new ShaderError('SHADER_COMPILE', 'a filter in a dialect must define void main().', place);
  }
  const uniforms = declared.filter(({ name }) => !PROVIDED.test(name));
  const own = (text: string): SourceLine[] => preprocess(`${ENGINE_FOLDER}dialect`, text, find);
  // GLSL ES reserves the names that start with "gl_".
  const renamed = code.map((line) => ({
    ...line,
    text: line.text.replace(/\bgl_TexCoord\b/g, 'scTexCoord'),
  }));
  const { code: body, calls } = deferGlobals(declareCounters(renamed));
  const fragment = [
    ...own(header),
    ...uniforms.map(declareUniform),
    ...own('#define main scMain'),
    ...body,
    ...own(`#undef main\nvoid main() { ${calls}scMain(); }`),
  ];
  return {
    uniforms,
    code: joinLines(code),
    firstVariant: PIXEL_VARIANT,
    stages: () => ({ vertex: own(vertexStage), fragment }),
  };
}
