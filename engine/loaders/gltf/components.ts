import type { DracoType } from './draco-types.js';
import type { GLTFFile } from './gltf-file.js';

export interface Component {
  array: {
    new (buffer: ArrayBuffer, offset?: number, length?: number): ArrayLike<number>;
    BYTES_PER_ELEMENT: number;
  };
  /** The stored value that means 1 in a normalised accessor. */
  one: number;
  draco: DracoType;
}

export const COMPONENTS: Partial<Record<number, Component>> = {
  5120: { array: Int8Array, one: 127, draco: 'DT_INT8' },
  5121: { array: Uint8Array, one: 255, draco: 'DT_UINT8' },
  5122: { array: Int16Array, one: 32767, draco: 'DT_INT16' },
  5123: { array: Uint16Array, one: 65535, draco: 'DT_UINT16' },
  5125: { array: Uint32Array, one: 4294967295, draco: 'DT_UINT32' },
  5126: { array: Float32Array, one: 1, draco: 'DT_FLOAT32' },
};

/** How many numbers make one element, in the types that anything in glTF can refer to. */
export const SIZES = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };

export type ElementType = keyof typeof SIZES;

export function componentOf(file: GLTFFile, componentType: number, where: string): Component {
  const component = COMPONENTS[componentType];
  if (component) return component;
  throw file.fault(`${where} has the unknown componentType ${componentType}`);
}

/** Converts normalised integers to floats, in place. */
export function normalise(values: Float32Array, { one }: Component): void {
  if (one === 1) return;
  for (let at = 0; at < values.length; at++) values[at] = Math.max(values[at] / one, -1);
}
