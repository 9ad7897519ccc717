import { kindOfProperty } from '../../animation/properties.js';
import type { Material, MaterialOptions } from '../../resources/material.js';
import { StandardMaterial, type StandardMaterialOptions } from '../../features/lighting/standard-material.js';
import { UnlitMaterial } from '../../resources/unlit-material.js';
import type { GLTFFile } from './gltf-file.js';
import { FACTOR_PATHS, fieldsOf, MAP_PATHS } from './material-fields.js';
import type { MapJSON, MaterialJSON } from './schema.js';
import { asMetalRoughness, convertGlossinessMap } from './specular-glossiness.js';
import { loadMap, uvSetOf } from './textures.js';
import { annotate } from './user-data.js';

/** With no index, glTF's default material. */
export function loadMaterial(file: GLTFFile, index: number | undefined): Promise<Material> {
  const where = `materials[${index}]`;
  return file.once(where, async () => {
    const json = asMetalRoughness(index === undefined ? {} : file.json.materials![index]);
    const isUnlit = json.extensions?.KHR_materials_unlit !== undefined;
    const used = fieldsOf<MapJSON>(json, MAP_PATHS).filter(([slot]) => !isUnlit || slot === 'map');
    const maps = await loadMaps(file, used, where);
    const options = { ...commonOptions(json), ...maps };
    const material = file.build(where, () =>
      isUnlit ? new UnlitMaterial(options) : new StandardMaterial({ ...options, ...litOptions(json, maps) }),
    );
    if (material instanceof StandardMaterial) await convertGlossinessMap(file, json, material);
    annotate(file, material, json);
    return material;
  });
}

/** Clamps to 0 to 1, since exporters' rounding can overshoot. */
function unit(value: number): number {
  return Math.min(Math.max(value, 0), 1);
}

function scaled(color: number[], factor = 1): number[] {
  return color.slice(0, 3).map((channel) => Math.max(channel * factor, 0));
}

function commonOptions(json: MaterialJSON): MaterialOptions {
  const { name, alphaMode, alphaCutoff = 0.5, doubleSided } = json;
  const color = json.pbrMetallicRoughness?.baseColorFactor ?? [1, 1, 1, 1];
  return {
    name,
    doubleSided,
    color: scaled(color),
    opacity: alphaMode === 'BLEND' || alphaMode === 'MASK' ? unit(color[3]) : 1,
    // Left on 'auto', an opaque material still fades when a game lowers its opacity.
    blend: alphaMode === 'BLEND' ? 'alpha' : alphaMode === 'MASK' ? 'opaque' : 'auto',
    alphaCutoff: alphaMode === 'MASK' ? Math.max(alphaCutoff, 0) : 0,
  };
}

function litOptions(json: MaterialJSON, loaded: StandardMaterialOptions): StandardMaterialOptions {
  const { emissiveFactor = [0, 0, 0], extensions } = json;
  const factors = fieldsOf<number | number[]>(json, FACTOR_PATHS).map(([property, value]) => [
    property,
    inRange(property, value),
  ]);
  // The factor is usually white, which would make the whole surface glow if the map failed to load.
  const lacksEmissiveMap = json.emissiveTexture && !loaded.emissiveMap;
  return {
    metallic: 1,
    roughness: 1,
    ...Object.fromEntries(factors),
    emissive: scaled(
      emissiveFactor,
      lacksEmissiveMap ? 0 : extensions?.KHR_materials_emissive_strength?.emissiveStrength,
    ),
    specularChannel: extensions?.KHR_materials_specular?.specularTexture ? 'a' : undefined,
  };
}

function inRange(property: string, value: number | number[]): number | number[] {
  // For these two, 0 stands for infinity: by the specification, and by some exporters' habit.
  if (value === 0 && property === 'ior') return 0;
  if (value === 0 && property === 'attenuationDistance') return Infinity;
  const [, least, most] = kindOfProperty(property)!;
  const clamp = (number: number): number => Math.min(Math.max(number, least), most);
  return Array.isArray(value) ? value.map(clamp) : clamp(value);
}

/** The options that put the textures into their slots, with their UV transforms. */
async function loadMaps(file: GLTFFile, maps: [string, MapJSON][], where: string): Promise<MaterialOptions> {
  const mapTransforms: Record<string, object> = {};
  const loads = maps.map(async ([slot, map]) => {
    const uvSet = uvSetOf(map);
    if (uvSet > 1) {
      file.warn(
        `The ${slot} of ${where} uses TEXCOORD_${uvSet}, and is left out. Use one of the first two sets.`,
      );
      return [];
    }
    const transform = map.extensions?.KHR_texture_transform;
    const { offset, rotation, scale } = transform ?? {};
    if (uvSet > 0 || transform) mapTransforms[slot] = { uvSet, offset, rotation, scale };
    return [[slot, await loadMap(file, map.index)]];
  });
  return { ...Object.fromEntries((await Promise.all(loads)).flat()), mapTransforms };
}
