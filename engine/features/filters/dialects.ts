import bgeHeader from '../../../shaders/filters/dialect-bge.glsl';
import gameMakerHeader from '../../../shaders/filters/dialect-gamemaker.glsl';
import vertexStage from '../../../shaders/filters/dialect-vertex.glsl';
import flipSource from '../../../shaders/filters/flip.glsl';
import { ShaderError } from '../../core/errors.js';
import type { GpuProgram } from '../../gpu/program.js';
import type { EffectContext } from '../../render/view/effect.js';
import { FrameContext } from '../post/effect-context.js';
import { declareUniform } from '../../shader/chunks.js';
import type { Recipe } from '../../shader/shader.js';
import type { Size } from '../../math/rectangle.js';
import { ENGINE_FOLDER } from '../../shader/compile-error.js';
import { extractUniforms } from '../../shader/declarations.js';
import { preprocess, type FindFile } from '../../shader/preprocess.js';
import { joinLines, type SourceLine } from '../../shader/source-line.js';
import { declareCounters, deferGlobals } from './desktop-glsl.js';

/** What the headers declare, whether or not the filter does too. */
const PROVIDED = /^(gm_BaseTexture|bgl_(RenderedTexture(Width|Height)?|TextureCoordinateOffset))$/;
const offsets = /* @__PURE__ */ new Float32Array(18);

export function runDialect(
  context: EffectContext,
  dialect: 'bge' | 'gamemaker',
  source: string,
  uniforms: object,
): void {
  if (dialect === 'gamemaker')
    return FrameContext.filter(context as FrameContext, source, uniforms, readGameMaker);
  // Blender's rows start at the bottom, in `gl_FragCoord` too, so its filters get the picture upside down.
  context.fullscreen(flipSource);
  FrameContext.filter(context as FrameContext, source, uniforms, readBge);
  context.fullscreen(flipSource);
}

function readGameMaker(source: string, find: FindFile): Recipe {
  return read(gameMakerHeader, source, find);
}

function readBge(source: string, find: FindFile): Recipe {
  return { ...read(bgeHeader, source, find), feed: feedBge };
}

function feedBge(program: GpuProgram, { width, height }: Size): void {
  for (let i = 0; i < 9; i++) {
    offsets[2 * i] = (Math.floor(i / 3) - 1) / width;
    offsets[2 * i + 1] = ((i % 3) - 1) / height;
  }
  program.setUniform('bgl_TextureCoordinateOffset', offsets);
  program.setUniform('bgl_RenderedTextureWidth', [width]);
  program.setUniform('bgl_RenderedTextureHeight', [height]);
}

/** As GLSL ES 1.00, and with none of the engine's names, since real filters have variables called `sample` or `view`. */
function read(header: string, source: string, find: FindFile): Recipe {
  const { uniforms: declared, code } = extractUniforms(preprocess('source', source, find));
  if (!/\bmain\s*\(/.test(joinLines(code))) {
    throw new ShaderError('SHADER_COMPILE', 'a filter in a dialect must define void main().', {
      file: 'source',
      line: 1,
    });
  }
  const uniforms = declared.filter(({ name }) => !PROVIDED.test(name));
  const own = (text: string): SourceLine[] => preprocess(`${ENGINE_FOLDER}dialect`, text, find);
  // GLSL ES keeps the names that start with "gl_" for itself.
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
  return { uniforms, needsCorners: true, stages: () => ({ vertex: own(vertexStage), fragment }) };
}
