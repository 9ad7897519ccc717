/*
 * KHR_materials_pbrSpecularGlossiness is a non-metal whose reflectance is its specular colour. An infinite index of refraction
 * gives that exactly, so only the glossiness has to be converted.
 */
import { Texture } from '../../features/textures/public-classes.js';
import type { StandardMaterial } from '../../features/lighting/standard-material.js';
import type { DecodedImage } from '../images/image-format.js';
import { packChannels } from '../images/pixels.js';
import type { GLTFFile } from './gltf-file.js';
import type { MaterialJSON } from './schema.js';
import { loadMap } from './textures.js';

/** The same material in the terms of metal and roughness, all but its glossiness map. */
export function asMetalRoughness(json: MaterialJSON): MaterialJSON {
  const old = json.extensions?.KHR_materials_pbrSpecularGlossiness;
  if (!old) return json;
  return {
    ...json,
    pbrMetallicRoughness: {
      baseColorFactor: old.diffuseFactor,
      baseColorTexture: old.diffuseTexture,
      metallicFactor: 0,
      roughnessFactor: 1 - (old.glossinessFactor ?? 1),
    },
    extensions: {
      ...json.extensions,
      KHR_materials_ior: { ior: 0 },
      KHR_materials_specular: {
        specularColorFactor: old.specularFactor,
        specularColorTexture: old.specularGlossinessTexture,
      },
    },
  };
}

/** Gives the converted material a roughness map, from the alpha of the file's map. */
export async function convertGlossinessMap(
  file: GLTFFile,
  json: MaterialJSON,
  material: StandardMaterial,
): Promise<void> {
  const { specularGlossinessTexture: map, glossinessFactor = 1 } =
    json.extensions?.KHR_materials_pbrSpecularGlossiness ?? {};
  if (!map || !material.specularColorMap) return;
  material.metalRoughnessMap = await file.once(`glossiness ${map.index} ${glossinessFactor}`, async () => {
    const glossiness = await loadMap(file, map.index, { mustBeReadable: true });
    if (!glossiness) return null;
    const { name, filter, mipmaps, wrap, _source: image } = glossiness as Texture & { _source: DecodedImage };
    file.spend('unpackedBytes', 4 * image.width * image.height);
    const pixels = packChannels([undefined, { image, channel: 3 }]);
    for (let green = 1; green < pixels.data.length; green += 4)
      pixels.data[green] = 255 - glossinessFactor * pixels.data[green];
    return new Texture(pixels, { name, filter, mipmaps, wrap });
  });
  if (!material.metalRoughnessMap) return;
  material.roughness = 1;
  material.mapTransforms = {
    ...material.mapTransforms,
    metalRoughnessMap: material.mapTransforms.specularColorMap,
  };
}
