import type { Owner } from '../../core/checks.js';
import { EngineError } from '../../core/errors.js';
import type { Bindings } from '../../gpu/encoder.js';
import { isTexture } from '../../resources/image-checks.js';
import { MAP_NAMES, type MapName } from '../../resources/map-transforms.js';
import type { Material } from '../../resources/material.js';
import type { Texture } from '../../resources/texture.js';
import type { UniformDeclaration } from '../../shader/declarations.js';
import { wrongType } from '../../shader/uniform-sources.js';

/**
 * What a slot wants of a texture: sRGB colour, colour premultiplied in linear light, a sky's light, raw values, or the
 * softness of its alpha (see mesh/cutout.glsl).
 */
export type TextureUsage = 'color' | 'premultiplied' | 'sky' | 'data' | 'softness';

/** A user's texture that a shader samples. */
export interface TextureInput {
  readonly sampler: string;
  readonly texture: Texture;
  readonly usage: TextureUsage;
  /** What shows while it loads. Default white. */
  readonly placeholder?: 'black' | 'flatNormal';
}

/** Textures that are bound together. `bindings` is filled just before a pass that declares the set runs. */
export interface TextureSet {
  readonly inputs: readonly TextureInput[];
  readonly bindings: Bindings;
}

/** The input for a sampler that a user's code declares. @throws `UNIFORM_TYPE` unless `value` is a texture of its kind. */
export function samplerInput(owner: Owner, uniform: UniformDeclaration, value: unknown): TextureInput {
  const wantsCube = uniform.type === 'samplerCube';
  if (isTexture(value) && value._isCube === wantsCube)
    return { sampler: uniform.name, texture: value, usage: 'data' };
  throw wrongType(owner, uniform, wantsCube ? 'a cube texture' : 'a flat Texture', value);
}

/** The inputs for a material's slots, under the names in mesh/surface.glsl, such as `scNormalMap`. */
export function mapInputsOf(material: Material): TextureInput[] {
  const inputs: TextureInput[] = [];
  const cutsOut = material.alphaCutoff > 0;
  for (const name of MAP_NAMES) {
    const texture = material._maps[name];
    if (!texture) continue;
    if (texture._isCube) {
      throw new EngineError(
        'INVALID_TEXTURE',
        `${material}: its ${name} is a cube texture. Give it a flat one.`,
      );
    }
    const sampler = `sc${name[0].toUpperCase()}${name.slice(1)}`;
    const alphaCounts = name === 'map' && (cutsOut || material._blend !== 'opaque');
    const usage = alphaCounts ? 'premultiplied' : usageOf(name);
    inputs.push({ sampler, texture, usage, placeholder: placeholderOf(name) });
    if (name === 'map' && cutsOut) inputs.push({ sampler: 'scSoftnessMap', texture, usage: 'softness' });
  }
  for (const [sampler, texture] of Object.entries(material._samplers ?? {}))
    inputs.push({ sampler, texture, usage: 'data' });
  return inputs;
}

function usageOf(name: MapName): TextureUsage {
  return name === 'map' || name === 'emissiveMap' || name === 'specularColorMap' ? 'color' : 'data';
}

function placeholderOf(name: MapName): TextureInput['placeholder'] {
  if (/normalMap/i.test(name)) return 'flatNormal';
  return name === 'emissiveMap' ? 'black' : undefined;
}
