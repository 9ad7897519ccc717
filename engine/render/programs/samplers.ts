import type { Owner } from '../../core/checks.js';
import { Texture } from '../../resources/texture.js';
import type { UniformDeclaration } from '../../shader/declarations.js';
import { wrongType } from '../../shader/uniform-sources.js';

/** @throws `UNIFORM_TYPE` unless `value` is a texture of the sampler's kind. */
export function checkSamplerValue(owner: Owner, uniform: UniformDeclaration, value: unknown): Texture {
  const wantsCube = uniform.type === 'samplerCube';
  if (value instanceof Texture && value._isCube === wantsCube) return value;
  throw wrongType(owner, uniform, wantsCube ? 'a cube texture' : 'a flat Texture', value);
}
