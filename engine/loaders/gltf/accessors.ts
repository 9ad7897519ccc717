import { limitError, LIMITS } from '../limits.js';
import { readView } from './buffers.js';
import { componentOf, normalise, SIZES, type Component, type ElementType } from './components.js';
import type { GLTFFile } from './gltf-file.js';
import type { AccessorJSON } from './schema.js';

/** Elements that lie in a buffer view. */
interface Run {
  bufferView: number;
  byteOffset?: number;
  count: number;
  size: number;
  component: Component;
}

type Output<T> = new (length: number) => T;

/** An accessor's numbers, packed and normalised. They are shared among all that use them, so leave them as they are. */
export async function readFloats(
  file: GLTFFile,
  index: number,
  use: string,
  ...types: ElementType[]
): Promise<Float32Array> {
  const accessor = checkAccessor(file, index, use, types, LIMITS.vertices);
  const where = `accessors[${index}]`;
  return file.once(where, async () => {
    const values = await readAccessor(file, accessor, where, Float32Array);
    if (accessor.normalized) normalise(values, componentOf(file, accessor.componentType, where));
    return values;
  });
}

export async function readIndices(file: GLTFFile, index: number, use: string): Promise<Uint32Array> {
  const accessor = checkAccessor(file, index, use, ['SCALAR'], LIMITS.corners);
  return file.once(`indices ${index}`, () =>
    readAccessor(file, accessor, `accessors[${index}]`, Uint32Array),
  );
}

export function checkAccessor(
  file: GLTFFile,
  index: number,
  use: string,
  types: ElementType[],
  limit: number,
): AccessorJSON {
  const accessor = file.json.accessors![index];
  if (accessor.count > limit) throw limitError(limit, `elements in accessors[${index}]`, file);
  if (types.includes(accessor.type as ElementType)) return accessor;
  throw file.fault(`${use} needs ${types.join(' or ')}, but accessors[${index}] holds ${accessor.type}`);
}

async function readAccessor<T extends Float32Array | Uint32Array>(
  file: GLTFFile,
  accessor: AccessorJSON,
  where: string,
  output: Output<T>,
): Promise<T> {
  const { bufferView, byteOffset, count, sparse } = accessor;
  const size = SIZES[accessor.type as ElementType];
  const component = componentOf(file, accessor.componentType, where);
  file.spend('unpackedBytes', 4 * size * (count + (sparse?.count ?? 0)));
  const values =
    bufferView === undefined
      ? new output(count * size)
      : await readRun(file, { bufferView, byteOffset, count, size, component }, where, output);
  if (!sparse) return values;

  const indexComponent = componentOf(file, sparse.indices.componentType, where);
  const indexRun = { ...sparse.indices, count: sparse.count, size: 1, component: indexComponent };
  const valueRun = { ...sparse.values, count: sparse.count, size, component };
  const indices = await readRun(file, indexRun, `${where}.sparse.indices`, Uint32Array);
  const changes = await readRun(file, valueRun, `${where}.sparse.values`, output);
  indices.forEach((index, change) => {
    if (index >= count)
      throw file.fault(`${where}.sparse has ${index}, an index out of range of ${count} elements`);
    for (let i = 0; i < size; i++) values[size * index + i] = changes[size * change + i];
  });
  return values;
}

async function readRun<T extends Float32Array | Uint32Array>(
  file: GLTFFile,
  { bufferView, byteOffset = 0, count, size, component }: Run,
  where: string,
  output: Output<T>,
): Promise<T> {
  const view = await readView(file, bufferView);
  const width = component.array.BYTES_PER_ELEMENT;
  const stride = file.json.bufferViews![bufferView].byteStride || size * width;
  if (stride % width !== 0 || stride < size * width) {
    throw file.fault(`The elements of ${where} do not fit the byteStride ${stride} of their buffer view`);
  }
  const end = byteOffset + (count && (count - 1) * stride + size * width);
  if (end > view.length) {
    throw file.fault(`${where} is out of range: it ends at byte ${end} of a buffer view of ${view.length}`);
  }

  // A typed array must start at a multiple of its element size, and not every exporter aligns its data.
  const isAligned = (view.byteOffset + byteOffset) % width === 0;
  const bytes = isAligned ? view.subarray(byteOffset, end) : view.slice(byteOffset, end);
  const source = new component.array(bytes.buffer, bytes.byteOffset, bytes.length / width);
  const values = new output(count * size);
  const step = stride / width;
  if (step === size) {
    values.set(source);
    return values;
  }
  for (let element = 0; element < count; element++) {
    for (let i = 0; i < size; i++) values[size * element + i] = source[step * element + i];
  }
  return values;
}
