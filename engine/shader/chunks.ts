/*
 * The registry of the engine's own GLSL. A feature adds its chunks when its module loads. Programs then
 * already have the code for lamps when the first lamp is made, and a bundle without lamps has none of it.
 *
 * A hook is a chunk named "hooks/…" that a shared shader includes, and that any number of features append to.
 */
import color from '../../shaders/common/color.glsl';
import depth from '../../shaders/common/depth.glsl';
import fog from '../../shaders/common/fog.glsl';
import globals from '../../shaders/common/globals.glsl';
import math from '../../shaders/common/math.glsl';
import prelude from '../../shaders/common/prelude.glsl';
import table from '../../shaders/common/table.glsl';
import { nextVersion } from '../core/version.js';
import { ENGINE_FOLDER } from './compile-error.js';
import type { UniformDeclaration } from './declarations.js';
import { preprocess } from './preprocess.js';
import type { SourceLine } from './source-line.js';

/** The name that a stage includes to get the user's code. */
const USER_CODE = 'user-code';

const AUTOMATIC_UNIFORM = /(?<![\w.])(?:frame *\. *(?:time|delta|index)|view *\. *size)\b/g;

/** By their path in shaders/. */
const chunks: Record<string, string> = {
  'common/color.glsl': color,
  'common/depth.glsl': depth,
  'common/fog.glsl': fog,
  'common/globals.glsl': globals,
  'common/math.glsl': math,
  'common/table.glsl': table,
};

/** Rises when a hook is appended to, as when a feature is imported late. Shaders are then recompiled. */
export let hooksVersion = 0;

export function addChunks(added: Readonly<Record<string, string>>): void {
  for (const [name, source] of Object.entries(added)) {
    const isHook = name.startsWith('hooks/');
    chunks[name] = isHook ? `${chunks[name] ?? ''}${source}\n` : source;
    if (isHook) hooksVersion = nextVersion();
  }
}

/** A generated line, which is in no file. */
export function generated(text: string): SourceLine {
  return { text, file: `${ENGINE_FOLDER}generated`, line: 1 };
}

/** Emits a uniform's declaration, attributed to the line of the user's own declaration. */
export function declareUniform(uniform: UniformDeclaration): SourceLine {
  const { type, name, arrayLength } = uniform;
  // GLSL ES 1.00 takes an array's length only after its name.
  return {
    ...uniform.origin,
    text: `uniform ${type} ${name}${arrayLength === null ? '' : `[${arrayLength}]`};`,
  };
}

/**
 * Expands the chunk of a shader stage around a user's code, through the same preprocessor as users' files.
 * A chunk that no feature has added is empty.
 */
export function assemble(
  stage: string,
  defines: readonly string[] = [],
  user: readonly SourceLine[] = [],
): SourceLine[] {
  const precision = preprocess(`${ENGINE_FOLDER}common/prelude.glsl`, prelude, () => undefined);
  const body = preprocess(ENGINE_FOLDER + stage, chunks[stage], (name) => {
    if (name === USER_CODE) return [...user, ...precision];
    return name.startsWith(ENGINE_FOLDER) ? (chunks[name.slice(ENGINE_FOLDER.length)] ?? '') : undefined;
  });
  // An extension must be enabled before any other code.
  const extensions = defines.includes('SC_MULTI_DRAW') ? ['#extension GL_ANGLE_multi_draw : require'] : [];
  const header = ['#version 300 es', ...extensions, ...defines.map((define) => `#define ${define}`)].map(
    generated,
  );
  return [...header, ...precision, ...body.map(withPlainNames)];
}

/** `frame` and `view` only look like structs: see common/globals.glsl. */
function withPlainNames(line: SourceLine): SourceLine {
  const text = line.text.replace(AUTOMATIC_UNIFORM, (name) => `sc_${name.replace(/\W+/, '_')}`);
  return text === line.text ? line : { ...line, text };
}
