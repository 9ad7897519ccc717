import { COMPONENTS, normalise } from './components.js';
import type { Draco } from './draco-types.js';

export interface DracoInput {
  bytes: Uint8Array;
  attributes: { name: string; id: number; componentType: number; normalized: boolean | undefined }[];
}

export interface DecodedMesh {
  /** By glTF's names, such as POSITION. */
  attributes: Map<string, Float32Array>;
  /** Three for each triangle. */
  indices: Uint32Array;
}

/** Each throws if the mesh is past a limit, before memory is taken for it. */
interface Limits {
  checkVertices(count: number): void;
  spend(bytes: number): void;
}

/** After a failure, `draco` must not be used for another file. */
export function decodeMesh(
  draco: Draco,
  { bytes, attributes: wanted }: DracoInput,
  limits: Limits,
): DecodedMesh {
  /** The bytes that `fill` writes into the decoder's memory. */
  const copyOut = (length: number, fill: (pointer: number) => boolean): ArrayBuffer => {
    limits.spend(length);
    const pointer = draco._malloc(length);
    if (!pointer || !fill(pointer)) throw new Error('it does not match its accessors');
    const { buffer } = draco.HEAPU8.slice(pointer, pointer + length);
    draco._free(pointer);
    return buffer;
  };

  const decoder = new draco.Decoder();
  const mesh = new draco.Mesh();
  const signed = new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  const status = decoder.DecodeArrayToMesh(signed, bytes.length, mesh);
  if (!status.ok()) throw new Error(status.error_msg());
  limits.checkVertices(mesh.num_points());

  const attributes = new Map<string, Float32Array>();
  for (const { name, id, componentType, normalized } of wanted) {
    const component = COMPONENTS[componentType]!;
    const attribute = decoder.GetAttributeByUniqueId(mesh, id);
    if (draco.getPointer(attribute) === 0) throw new Error(`it has no attribute ${id}`);
    const length = mesh.num_points() * attribute.num_components() * component.array.BYTES_PER_ELEMENT;
    const buffer = copyOut(length, (pointer) =>
      decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco[component.draco], length, pointer),
    );
    attributes.set(name, new Float32Array(new component.array(buffer)));
    if (normalized) normalise(attributes.get(name)!, component);
  }
  const length = 12 * mesh.num_faces();
  const indices = copyOut(length, (pointer) => decoder.GetTrianglesUInt32Array(mesh, length, pointer));
  draco.destroy(mesh);
  draco.destroy(decoder);
  return { attributes, indices: new Uint32Array(indices) };
}
