import type { MapName } from '../../resources/map-transforms.js';
import type { Material, MaterialOptions } from '../../resources/material.js';
import { StandardMaterial, type StandardMaterialOptions } from '../../features/lighting/standard-material.js';
import { UnlitMaterial } from '../../resources/unlit-material.js';
import type { GLTFFile } from './gltf-file.js';
import type { MapJSON, MaterialJSON } from './schema.js';
import { loadMap, uvSetOf } from './textures.js';

type Maps = Partial<Record<MapName, MapJSON>>;

/** With no index, glTF's default material. */
export function loadMaterial(file: GLTFFile, index: number | undefined): Promise<Material> {
  const where = `materials[${index}]`;
  return file.once(where, async () => {
    const json = index === undefined ? {} : file.json.materials![index];
    const map = json.pbrMetallicRoughness?.baseColorTexture;
    const isUnlit = json.extensions?.KHR_materials_unlit !== undefined;
    const maps = await loadMaps(file, isUnlit ? { map } : { map, ...litMaps(json) }, where);
    const options = { ...commonOptions(json), ...maps };
    return file.build(where, () =>
      isUnlit ? new UnlitMaterial(options) : new StandardMaterial({ ...options, ...litOptions(json, maps) }),
    );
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
  const { pbrMetallicRoughness: pbr, emissiveFactor = [0, 0, 0], extensions } = json;
  const specular = extensions?.KHR_materials_specular;
  const clearcoat = extensions?.KHR_materials_clearcoat;
  // The factor is usually white, which would make the whole surface glow if the map failed to load.
  const lacksEmissiveMap = json.emissiveTexture && !loaded.emissiveMap;
  return {
    metallic: unit(pbr?.metallicFactor ?? 1),
    roughness: unit(pbr?.roughnessFactor ?? 1),
    normalScale: json.normalTexture?.scale,
    occlusionStrength: unit(json.occlusionTexture?.strength ?? 1),
    emissive: scaled(
      emissiveFactor,
      lacksEmissiveMap ? 0 : extensions?.KHR_materials_emissive_strength?.emissiveStrength,
    ),
    specular: unit(specular?.specularFactor ?? 1),
    specularChannel: specular?.specularTexture ? 'a' : undefined,
    specularColor: specular?.specularColorFactor && scaled(specular.specularColorFactor),
    clearcoat: unit(clearcoat?.clearcoatFactor ?? 0),
    clearcoatRoughness: unit(clearcoat?.clearcoatRoughnessFactor ?? 0),
    clearcoatNormalScale: clearcoat?.clearcoatNormalTexture?.scale,
  };
}

function litMaps(json: MaterialJSON): Maps {
  const specular = json.extensions?.KHR_materials_specular;
  const clearcoat = json.extensions?.KHR_materials_clearcoat;
  return {
    metalRoughnessMap: json.pbrMetallicRoughness?.metallicRoughnessTexture,
    normalMap: json.normalTexture,
    occlusionMap: json.occlusionTexture,
    emissiveMap: json.emissiveTexture,
    specularMap: specular?.specularTexture,
    specularColorMap: specular?.specularColorTexture,
    clearcoatMap: clearcoat?.clearcoatTexture,
    clearcoatRoughnessMap: clearcoat?.clearcoatRoughnessTexture,
    clearcoatNormalMap: clearcoat?.clearcoatNormalTexture,
  };
}

/** The options that put the textures into their slots, with their UV transforms. */
async function loadMaps(file: GLTFFile, maps: Maps, where: string): Promise<MaterialOptions> {
  const mapTransforms: Record<string, object> = {};
  const loads = Object.entries(maps).map(async ([slot, map]) => {
    if (!map) return [];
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
