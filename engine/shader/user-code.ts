import { ShaderError } from '../core/errors.js';
import { extractUniforms, type UniformDeclaration } from './declarations.js';
import { preprocess, type FindFile } from './preprocess.js';
import { joinLines, type SourceLine } from './source-line.js';

/** A user's function with all that it includes, apart from its uniforms, which the engine declares anew. */
export interface UserCode {
  readonly code: readonly SourceLine[];
  readonly uniforms: readonly UniformDeclaration[];
}

export const NO_CODE: UserCode = { code: [], uniforms: [] };

/** By the option that holds the code, which is also its file name in errors. */
const ENTRY_POINTS = {
  vertex: { name: 'vertex', signature: 'void vertex(inout Vertex v)' },
  surface: { name: 'surface', signature: 'void surface(inout Surface s)' },
  source: { name: 'pixel', signature: 'vec4 pixel(vec2 uv)' },
} as const;

export function readUserCode(option: keyof typeof ENTRY_POINTS, source: string, find: FindFile): UserCode {
  const user = extractUniforms(preprocess(option, source, find));
  const { name, signature } = ENTRY_POINTS[option];
  if (!new RegExp(`\\b${name}\\s*\\(`).test(joinLines(user.code))) {
    const isForeign = option === 'source' && /\b(bgl_|gm_)/.test(source);
    const hint = isForeign ? " For another engine's filter, set dialect to 'bge' or 'gamemaker'." : '';
    throw new ShaderError('SHADER_COMPILE', `the code must define ${signature}.${hint}`, {
      file: option,
      line: 1,
    });
  }
  return user;
}
