import type { Owner } from '../../core/checks.js';
import { EngineError } from '../../core/errors.js';
import type { Bindable, Bindings } from '../../gpu/encoder.js';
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

/** As in mesh/extras.glsl. */
const SOFTNESS_SLOT = -1;

const SLICES: Readonly<Record<string, TextureInput['slices']>> = {
  sampler2DArray: 'array',
  sampler3D: 'volume',
};

/** A user's texture that a shader samples. */
export interface TextureInput {
  readonly sampler: string;
  readonly texture: Texture;
  readonly usage: TextureUsage;
  /** What shows while it loads. Default white. */
  readonly placeholder?: 'black' | 'flatNormal';
  /** For a material's map, whose sampler is an array: the index of its slot. */
  readonly slot?: number;
  /** For a texture with `depth`: how its slices are sampled. */
  readonly slices?: 'array' | 'volume';
}

/** An array texture that maps of one size, format and sampling share, so that their materials can share a draw. */
export interface TexturePage extends Bindable {
  /** Uploads the layers that are new. It may draw, so no pass may be open. */
  upload(): void;
}

export interface TextureLayer {
  readonly page: TexturePage;
  readonly index: number;
}

export interface TextureLayers {
  /** Rises when any map has moved to another layer. */
  readonly version: number;
  /** `null` for a map that changes, and so has an array of its own. */
  layerOf(input: TextureInput): TextureLayer | null;
}

/** Textures that are bound together. `bindings` is filled just before a pass that declares the set runs. */
export interface TextureSet {
  readonly inputs: readonly TextureInput[];
  /** Those that are in `bindings` already. */
  readonly pages?: readonly TexturePage[];
  readonly bindings: Bindings;
}

/** The input for a sampler that a user's code declares. @throws `UNIFORM_TYPE` unless `value` is a texture of its kind. */
export function samplerInput(owner: Owner, uniform: UniformDeclaration, value: unknown): TextureInput {
  const { name: sampler, type } = uniform;
  const slices = SLICES[type];
  const wantsCube = type === 'samplerCube';
  if (isTexture(value) && value._isCube === wantsCube && !value.depth === !slices)
    return { sampler, texture: value, usage: 'data', slices };
  const wanted = slices ? 'a Texture with depth' : 'a flat Texture';
  throw wrongType(owner, uniform, wantsCube ? 'a cube texture' : wanted, value);
}

/** The inputs for a material's slots, under the names in mesh/surface.glsl, such as `scNormalMap`. */
export function mapInputsOf(material: Material): TextureInput[] {
  const inputs: TextureInput[] = [];
  const cutsOut = material.alphaCutoff > 0;
  for (const name of MAP_NAMES) {
    const texture = material._maps[name];
    if (!texture) continue;
    if (texture._isCube || texture.depth) {
      throw new EngineError(
        'INVALID_TEXTURE',
        `${material}: its ${name} is a ${texture.depth ? 'texture with depth' : 'cube texture'}. Give it a flat one.`,
      );
    }
    const sampler = `sc${name[0].toUpperCase()}${name.slice(1)}`;
    const alphaCounts = name === 'map' && (cutsOut || material._blend !== 'opaque');
    const usage = alphaCounts && !keepsStraightAlpha(material) ? 'premultiplied' : usageOf(name);
    const slot = MAP_NAMES.indexOf(name);
    inputs.push({ sampler, texture, usage, slot, placeholder: placeholderOf(name) });
    if (name === 'map' && cutsOut)
      inputs.push({ sampler: 'scSoftnessMap', texture, usage: 'softness', slot: SOFTNESS_SLOT });
  }
  for (const [sampler, texture] of Object.entries(material._samplers ?? {}))
    inputs.push({ sampler, texture, usage: 'data' });
  return inputs;
}

/** Whether its map is not premultiplied, though the material blends or cuts out. Compressed blocks cannot be. */
export function keepsStraightAlpha({ map, alphaCutoff, _ignoresAlpha: ignoresAlpha }: Material): boolean {
  return !!map && (map._isCompressed || (ignoresAlpha && alphaCutoff === 0));
}

function usageOf(name: MapName): TextureUsage {
  return /^(map|emissiveMap|lightMap|\w+ColorMap)$/.test(name) ? 'color' : 'data';
}

function placeholderOf(name: MapName): TextureInput['placeholder'] {
  if (/normalMap/i.test(name)) return 'flatNormal';
  return name === 'emissiveMap' ? 'black' : undefined;
}

export function samplesTextures({ inputs, pages }: TextureSet): boolean {
  return inputs.length > 0 || !!pages?.length;
}
