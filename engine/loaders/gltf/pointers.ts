/* KHR_animation_pointer: finds the engine's properties that a JSON pointer stands for. */
import { hasProperty } from '../../animation/properties.js';
import { sizeOfProperty, type TrackProperty } from '../../animation/track.js';
import type { Material } from '../../resources/material.js';
import type { Node } from '../../scene/node.js';
import type { GLTFFile } from './gltf-file.js';
import { FACTOR_PATHS, MAP_PATHS } from './material-fields.js';
import { loadMaterial } from './materials.js';
import type { Built } from './nodes.js';

/** One property that a channel drives. */
export interface Driven {
  target: Node | Material;
  property: TrackProperty;
  /** Turns the numbers of one key into the property's. It is linear, so that it suits slopes too. */
  convert?: (key: number[]) => number[];
}

export interface Pointed {
  /** How many numbers a key has in the file. Morph weights have any number. */
  size: number;
  driven: Driven[];
}

const POINTER = /^\/(nodes|materials|cameras|extensions\/KHR_lights_punctual\/lights)\/(\d+)\/(.+)$/;
const NODE_PATHS = {
  position: 'translation',
  rotation: 'rotation',
  scale: 'scale',
  visible: 'extensions/KHR_node_visibility/visible',
};
const LIGHT_PATHS = {
  color: 'color',
  intensity: 'intensity',
  range: 'range',
  angle: 'spot/outerConeAngle',
  innerAngle: 'spot/innerConeAngle',
};
const CAMERA_PATHS = { fov: 'yfov', height: 'ymag', near: 'znear', far: 'zfar' };
export const EMISSIVE_STRENGTH = 'extensions/KHR_materials_emissive_strength/emissiveStrength';

/** `undefined` if the engine has no such property. It drives nothing if its object is not in the scene. */
export async function resolvePointer(
  file: GLTFFile,
  pointer: string,
  built: Map<number, Built>,
): Promise<Pointed | undefined> {
  const [, list, digits, path] = POINTER.exec(pointer) ?? [];
  if (!list) return undefined;
  const { nodes = [], materials, cameras, extensions } = file.json;
  const index = Number(digits);
  const { length } =
    { nodes, materials, cameras }[list] ??
    (list.endsWith('lights') ? extensions?.KHR_lights_punctual?.lights : []) ??
    [];
  if (index >= length)
    throw file.fault(
      `The pointer ${pointer} is out of range: the number of ${list.split('/').at(-1)} is ${length}`,
    );

  if (list === 'materials') return inMaterial(file, index, path);
  if (list === 'nodes') {
    const { node, meshes = [] } = built.get(index) ?? {};
    if (path === 'weights')
      return { size: 1, driven: meshes.map((target) => ({ target, property: 'morphWeights' })) };
    if (/^weights\/\d+$/.test(path)) return inEach(meshes, path.replace('weights/', 'morphWeights.'));
    return inEach([node], propertyAt(NODE_PATHS, path));
  }
  const all = [...built];
  if (list !== 'cameras') {
    const lights = all.filter(([node]) => nodes[node].extensions?.KHR_lights_punctual?.light === index);
    return inEach(
      lights.map(([, { light }]) => light),
      propertyAt(LIGHT_PATHS, path),
    );
  }
  // The aspect ratio is always the view's.
  if (/\/(aspectRatio|xmag)$/.test(path)) return { size: 1, driven: [] };
  const property = propertyAt(CAMERA_PATHS, path.split('/')[1]);
  const users = all.filter(([node]) => nodes[node].camera === index).map(([, { camera }]) => camera);
  return inEach(users, property, property === 'height' ? ([half]): number[] => [2 * half] : undefined);
}

function propertyAt(paths: Record<string, string>, path: string): string | undefined {
  return Object.keys(paths).find((property) => paths[property] === path);
}

function inEach(
  targets: (Node | Material | undefined)[],
  property: string | undefined,
  convert?: Driven['convert'],
): Pointed | undefined {
  if (!property) return undefined;
  const driven = targets.flatMap((target) =>
    target && hasProperty(target, property) ? { target, property, convert } : [],
  );
  return { size: sizeOfProperty(property), driven };
}

async function inMaterial(file: GLTFFile, index: number, path: string): Promise<Pointed | undefined> {
  const target = await loadMaterial(file, index);
  const { alphaMode, emissiveFactor = [0, 0, 0], extensions } = file.json.materials![index];
  if (path === 'pbrMetallicRoughness/baseColorFactor') {
    const driven: Driven[] = [{ target, property: 'color', convert: (rgba) => rgba.slice(0, 3) }];
    if (alphaMode === 'BLEND' || alphaMode === 'MASK')
      driven.push({ target, property: 'opacity', convert: (rgba) => rgba.slice(3) });
    return { size: 4, driven };
  }
  if (path === 'alphaCutoff') return inEach(alphaMode === 'MASK' ? [target] : [], path);
  if (path === 'emissiveFactor') {
    const strength = extensions?.KHR_materials_emissive_strength?.emissiveStrength ?? 1;
    return inEach([target], 'emissive', (color) => color.map((channel) => channel * strength));
  }
  if (path === EMISSIVE_STRENGTH) {
    const convert = ([strength]: number[]): number[] => emissiveFactor.map((channel) => channel * strength);
    return { ...inEach([target], 'emissive', convert)!, size: 1 };
  }
  const [, mapPath, part] =
    /^(.+)\/extensions\/KHR_texture_transform\/(offset|rotation|scale)$/.exec(path) ?? [];
  const map = propertyAt(MAP_PATHS, mapPath);
  return inEach([target], map ? `mapTransforms.${map}.${part}` : propertyAt(FACTOR_PATHS, path));
}
