/* Where glTF keeps each of a material's numbers and maps. The loader and animation pointers both go by this. */
import type { MapName } from '../../resources/map-transforms.js';

const PBR = 'pbrMetallicRoughness';
const KHR = 'extensions/KHR_materials';

/** By the property of a StandardMaterial that has the same meaning. */
export const FACTOR_PATHS = {
  metallic: `${PBR}/metallicFactor`,
  roughness: `${PBR}/roughnessFactor`,
  normalScale: 'normalTexture/scale',
  occlusionStrength: 'occlusionTexture/strength',
  specular: `${KHR}_specular/specularFactor`,
  specularColor: `${KHR}_specular/specularColorFactor`,
  clearcoat: `${KHR}_clearcoat/clearcoatFactor`,
  clearcoatRoughness: `${KHR}_clearcoat/clearcoatRoughnessFactor`,
  clearcoatNormalScale: `${KHR}_clearcoat/clearcoatNormalTexture/scale`,
  ior: `${KHR}_ior/ior`,
  transmission: `${KHR}_transmission/transmissionFactor`,
  thickness: `${KHR}_volume/thicknessFactor`,
  attenuationColor: `${KHR}_volume/attenuationColor`,
  attenuationDistance: `${KHR}_volume/attenuationDistance`,
  dispersion: `${KHR}_dispersion/dispersion`,
  sheenColor: `${KHR}_sheen/sheenColorFactor`,
  sheenRoughness: `${KHR}_sheen/sheenRoughnessFactor`,
  iridescence: `${KHR}_iridescence/iridescenceFactor`,
  iridescenceIor: `${KHR}_iridescence/iridescenceIor`,
  iridescenceThicknessMinimum: `${KHR}_iridescence/iridescenceThicknessMinimum`,
  iridescenceThicknessMaximum: `${KHR}_iridescence/iridescenceThicknessMaximum`,
  anisotropy: `${KHR}_anisotropy/anisotropyStrength`,
  anisotropyRotation: `${KHR}_anisotropy/anisotropyRotation`,
};

export const MAP_PATHS: Partial<Record<MapName, string>> = {
  map: `${PBR}/baseColorTexture`,
  metalRoughnessMap: `${PBR}/metallicRoughnessTexture`,
  normalMap: 'normalTexture',
  occlusionMap: 'occlusionTexture',
  emissiveMap: 'emissiveTexture',
  specularMap: `${KHR}_specular/specularTexture`,
  specularColorMap: `${KHR}_specular/specularColorTexture`,
  clearcoatMap: `${KHR}_clearcoat/clearcoatTexture`,
  clearcoatRoughnessMap: `${KHR}_clearcoat/clearcoatRoughnessTexture`,
  clearcoatNormalMap: `${KHR}_clearcoat/clearcoatNormalTexture`,
  transmissionMap: `${KHR}_transmission/transmissionTexture`,
  thicknessMap: `${KHR}_volume/thicknessTexture`,
  sheenColorMap: `${KHR}_sheen/sheenColorTexture`,
  sheenRoughnessMap: `${KHR}_sheen/sheenRoughnessTexture`,
  iridescenceMap: `${KHR}_iridescence/iridescenceTexture`,
  iridescenceThicknessMap: `${KHR}_iridescence/iridescenceThicknessTexture`,
  anisotropyMap: `${KHR}_anisotropy/anisotropyTexture`,
};

/** Those of `paths` that the JSON has, with their values. */
export function fieldsOf<Value>(json: object, paths: Record<string, string>): [string, Value][] {
  return Object.entries(paths).flatMap(([property, path]) => {
    const value = path.split('/').reduce((object, name) => object && Reflect.get(object, name), json);
    return value === undefined ? [] : [[property, value as Value]];
  });
}
