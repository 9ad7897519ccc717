import prelude from '../../shaders/common/prelude.glsl';
import { ENGINE_FOLDER } from './compile-error.js';
import type { UniformDeclaration } from './declarations.js';
import { preprocess } from './preprocess.js';
import type { SourceLine } from './source-line.js';
import { ENGINE_FILES } from '../render/programs/engine-files.js';

/** What a stage includes to get the user's part. */
const USER_CODE = 'user-code';

/** A line that the engine made up, and no file holds. */
export function generated(text: string): SourceLine {
  return { text, file: `${ENGINE_FOLDER}generated`, line: 1 };
}

/** Declares a uniform as one, at the place of the user's own declaration. */
export function declareUniform(uniform: UniformDeclaration): SourceLine {
  const { type, name, arrayLength } = uniform;
  return {
    ...uniform.origin,
    text: `uniform ${type} ${name}${arrayLength === null ? '' : `[${arrayLength}]`};`,
  };
}

/**
 * Joins one of the engine's stages with a user's code, through the same preprocessor as users' files.
 * A feature gives its own `source`, so that it is bundled only where the feature is.
 */
export function assemble(
  stage: string,
  defines: readonly string[],
  user: readonly SourceLine[],
  source = ENGINE_FILES[stage],
): SourceLine[] {
  const precision = preprocess(`${ENGINE_FOLDER}common/prelude.glsl`, prelude, () => undefined);
  const body = preprocess(ENGINE_FOLDER + stage, source, (name) =>
    name === USER_CODE ? [...user, ...precision] : ENGINE_FILES[name.replace(ENGINE_FOLDER, '')],
  );
  const header = ['#version 300 es', ...defines.map((define) => `#define ${define}`)].map(generated);
  return [...header, ...precision, ...body];
}
