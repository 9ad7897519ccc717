import type { NodeOptions } from '../../scene/node.js';
import { readFloats } from './accessors.js';
import { SIZES, type ElementType } from './components.js';
import type { GLTFFile } from './gltf-file.js';
import type { NodeJSON } from './schema.js';

/** How many times a node draws its mesh. */
export function instanceCount(file: GLTFFile, { extensions }: NodeJSON): number {
  const [accessor] = Object.values(extensions?.EXT_mesh_gpu_instancing?.attributes ?? {});
  return accessor === undefined ? 1 : file.json.accessors![accessor].count;
}

/** The transforms of EXT_mesh_gpu_instancing within their node, or `undefined` if it has none. */
export async function readInstances(
  file: GLTFFile,
  node: NodeJSON,
  where: string,
): Promise<NodeOptions[] | undefined> {
  const attributes = node.extensions?.EXT_mesh_gpu_instancing?.attributes;
  if (!attributes) return undefined;
  const count = instanceCount(file, node);
  const read = async (
    name: string,
    type: ElementType,
  ): Promise<(instance: number) => Float32Array | undefined> => {
    const use = `${name} of the instances of ${where}`;
    const values = name in attributes ? await readFloats(file, attributes[name], use, type) : undefined;
    const size = SIZES[type];
    if (values && values.length !== size * count) throw file.fault(`${use} does not have ${count} elements`);
    return (instance) => values?.subarray(size * instance, size * (instance + 1));
  };
  const [position, rotation, scale] = await Promise.all([
    read('TRANSLATION', 'VEC3'),
    read('ROTATION', 'VEC4'),
    read('SCALE', 'VEC3'),
  ]);
  return Array.from({ length: count }, (_, i) => ({
    position: position(i),
    rotation: rotation(i),
    scale: scale(i),
  }));
}
