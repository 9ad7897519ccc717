import { WHITE } from '../../core/color.js';
import { MAP_NAMES, type MapName } from '../../resources/map-transforms.js';
import type { Material } from '../../resources/material.js';
import { StandardMaterial } from '../../features/lighting/standard-material.js';
import type { TextureUsage } from '../../features/textures/texture-cache.js';

/** The texture units that light takes in a fragment shader, with the one for a material's own numbers. */
const ENGINE_UNITS = 8;

/** The sampler in mesh/surface.glsl: `scNormalMap`. */
export function samplerOf(name: MapName): string {
  return `sc${name[0].toUpperCase()}${name.slice(1)}`;
}

export function usageOf(name: MapName): TextureUsage {
  return name === 'map' || name === 'emissiveMap' || name === 'specularColorMap' ? 'color' : 'data';
}

/** The filled slots, most important first, and how many of them the device has units for. */
export function mapsOf(material: Material, units: number): { names: MapName[]; kept: number } {
  const hasCoat = material instanceof StandardMaterial && material.clearcoat > 0;
  const names = MAP_NAMES.filter(
    (name) => material._maps[name] && (hasCoat || !name.startsWith('clearcoat')),
  );
  // A cut-out's map takes two.
  const spare = units - ENGINE_UNITS - (material.alphaCutoff > 0 ? 1 : 0);
  return { names, kept: Math.min(names.length, spare) };
}

/** Whether it has numbers beyond its row, which material-table.ts then keeps before its uniforms. */
export function hasExtras(material: Material): boolean {
  if (material._hasTransforms) return true;
  return material instanceof StandardMaterial && (material.clearcoat > 0 || material.specularColor !== WHITE);
}

export function definesOf(material: Material, maps: readonly MapName[]): string[] {
  // Each stands for its slot's number: SC_NORMAL_MAP 1.
  const defines = maps.map(
    (name) => `SC_${name.replace(/[A-Z]/g, '_$&').toUpperCase()} ${MAP_NAMES.indexOf(name)}`,
  );
  if (material._hasTransforms) defines.push('SC_MAP_TRANSFORMS');
  if (material.alphaCutoff > 0) defines.push('SC_CUTOUT');
  if (material.vertex) defines.push('SC_VERTEX');
  if (material.surface) defines.push('SC_SURFACE');
  if (!(material instanceof StandardMaterial)) return defines;
  defines.push('SC_LIT', `SC_SPECULAR_CHANNEL ${material.specularChannel}`);
  if (material.specularColor !== WHITE) defines.push('SC_SPECULAR_COLOR');
  if (material.clearcoat > 0) defines.push('SC_CLEARCOAT');
  return defines;
}
