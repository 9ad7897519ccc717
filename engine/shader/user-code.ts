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

/** By the option that holds the code, which is also its file name in errors. `shape` matches the function under any name. */
const ENTRY_POINTS = {
  vertex: {
    name: 'vertex',
    signature: 'void vertex(inout Vertex v)',
    shape: /\bvoid +\w+ *\( *inout +Vertex\b/,
  },
  surface: {
    name: 'surface',
    signature: 'void surface(inout Surface s)',
    shape: /\bvoid +\w+ *\( *inout +Surface\b/,
  },
  source: { name: 'pixel', signature: 'vec4 pixel(vec2 uv)', shape: /\bvec4 +\w+ *\( *vec2\b/ },
} as const;

/** The functions that users may call, unless they have something of that name themselves. */
const FUNCTIONS = { toLinear: 'scToLinear', sceneDepth: 'scSceneDepth', sceneColor: 'scSceneColor' };

/** These only look like members of `Vertex` and `Surface`, since they need 32 bits: see common/globals.glsl. */
const PRECISE_MEMBERS = { worldPosition: 'scWorldPosition', screenUv: 'scScreenUv', depth: 'scOwnDepth' };

export function readUserCode(option: keyof typeof ENTRY_POINTS, source: string, find: FindFile): UserCode {
  const user = extractUniforms(withEngineNames(preprocess(option, source, find), option !== 'source'));
  const { name, signature, shape } = ENTRY_POINTS[option];
  if (!new RegExp(`\\b${name}\\s*\\(`).test(joinLines(user.code))) {
    const isForeign = option === 'source' && /\b(bgl_|gm_)/.test(source);
    const hint = isForeign ? " For another engine's filter, set dialect to 'bge' or 'gamemaker'." : '';
    throw new ShaderError(
      'SHADER_COMPILE',
      `the code must define ${signature}.${hint}`,
      placeOfEntryPoint(option, user.code, shape),
    );
  }
  return user;
}

/** Where a function that is missing was probably meant to be: at the last one of its shape, or else where the code ends. */
export function placeOfEntryPoint(
  option: string,
  code: readonly SourceLine[],
  shape: RegExp,
): Pick<SourceLine, 'file' | 'line'> {
  return (
    code.findLast(({ text }) => shape.test(text)) ??
    code.findLast(({ file, text }) => file !== option || /\S/.test(text)) ?? { file: option, line: 1 }
  );
}

function withEngineNames(lines: readonly SourceLine[], hasStructs: boolean): SourceLine[] {
  const code = joinLines(lines);
  const functions = Object.entries(FUNCTIONS).filter(
    ([name]) => !new RegExp(`\\b(?!return\\b|else\\b)\\w+\\s+${name}\\b`).test(code),
  );
  const structs = hasStructs
    ? [...code.matchAll(/\b(?:Vertex|Surface)\s+(\w+)/g)].map(([, name]) => name)
    : [];
  const members = structs.length > 0 ? Object.entries(PRECISE_MEMBERS) : [];
  const renamings = [
    ...functions.map(([name, to]) => [new RegExp(`\\b${name}(?=\\s*\\()`, 'g'), to] as const),
    ...members.map(
      ([name, to]) => [new RegExp(`(?<![\\w.])(?:${structs.join('|')}) *\\. *${name}\\b`, 'g'), to] as const,
    ),
  ];
  return lines.map((line) => ({
    ...line,
    text: renamings.reduce((text, [pattern, to]) => text.replace(pattern, to), line.text),
  }));
}
