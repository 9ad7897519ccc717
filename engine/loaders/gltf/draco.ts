import { LoadError } from '../../core/errors.js';
import { limitError, LIMITS } from '../limits.js';
import { readView } from './buffers.js';
import { componentOf, normalise } from './components.js';
import { dracoDecoder } from './decoders.js';
import { statedSize } from './draco-header.js';
import type { Draco, DracoDecoder, DracoMesh } from './draco-types.js';
import type { GLTFFile } from './gltf-file.js';
import type { PrimitiveJSON } from './schema.js';

export interface DecodedMesh {
  /** By glTF's names, such as POSITION. */
  attributes: Map<string, Float32Array>;
  /** Three for each triangle. */
  indices: Uint32Array;
}

/** Gives `undefined` for a primitive that is to be read from its accessors. */
export async function decodeDraco(
  file: GLTFFile,
  primitive: PrimitiveJSON,
  where: string,
): Promise<DecodedMesh | undefined> {
  const packed = primitive.extensions?.KHR_draco_mesh_compression;
  if (!packed) return undefined;
  const [draco, bytes] = await Promise.all([dracoDecoder(file), readView(file, packed.bufferView)]);
  if (!draco) return undefined;
  file.session.throwIfAborted();
  const { vertices = 0, triangles = 0 } = statedSize(bytes) ?? {};
  if (vertices > LIMITS.vertices) throw limitError(LIMITS.vertices, `vertices in ${where}`, file);
  if (3 * triangles > LIMITS.corners) throw limitError(LIMITS.corners, `corners in ${where}`, file);
  try {
    const decoder = new draco.Decoder();
    const mesh = new draco.Mesh();
    const signed = new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    const status = decoder.DecodeArrayToMesh(signed, bytes.length, mesh);
    if (!status.ok()) throw new Error(status.error_msg());
    if (mesh.num_points() > LIMITS.vertices) throw limitError(LIMITS.vertices, `vertices in ${where}`, file);

    const reader = { file, draco, decoder, mesh };
    const attributes = new Map<string, Float32Array>();
    for (const [name, id] of Object.entries(packed.attributes)) {
      if (!Object.hasOwn(primitive.attributes, name)) continue;
      attributes.set(name, readAttribute(reader, id, primitive.attributes[name]));
    }
    const length = 12 * mesh.num_faces();
    const indices = copyOut(reader, length, (pointer) =>
      decoder.GetTrianglesUInt32Array(mesh, length, pointer),
    );
    // After a failure this can be skipped, as the decoder's whole memory is freed with the load.
    draco.destroy(mesh);
    draco.destroy(decoder);
    return { attributes, indices: new Uint32Array(indices) };
  } catch (cause) {
    if (cause instanceof LoadError) throw cause;
    const reason = cause instanceof Error ? ` (${cause.message.replace(/\.$/, '')})` : '';
    throw file.fault(`The Draco data of ${where} is damaged${reason}`, undefined, { cause });
  }
}

interface Reader {
  file: GLTFFile;
  draco: Draco;
  decoder: DracoDecoder;
  mesh: DracoMesh;
}

function readAttribute(reader: Reader, id: number, accessor: number): Float32Array {
  const { file, draco, decoder, mesh } = reader;
  const { componentType, normalized } = file.json.accessors![accessor];
  const component = componentOf(file, componentType, `accessors[${accessor}]`);
  const attribute = decoder.GetAttributeByUniqueId(mesh, id);
  if (draco.getPointer(attribute) === 0) throw new Error(`it has no attribute ${id}`);
  const length = mesh.num_points() * attribute.num_components() * component.array.BYTES_PER_ELEMENT;
  const buffer = copyOut(reader, length, (pointer) =>
    decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco[component.draco], length, pointer),
  );
  const values = new Float32Array(new component.array(buffer));
  if (normalized) normalise(values, component);
  return values;
}

/** The bytes that `fill` writes into the decoder's memory. */
function copyOut({ file, draco }: Reader, length: number, fill: (pointer: number) => boolean): ArrayBuffer {
  file.spend('unpackedBytes', length);
  const pointer = draco._malloc(length);
  if (!pointer || !fill(pointer)) throw new Error('it does not match its accessors');
  const { buffer } = draco.HEAPU8.slice(pointer, pointer + length);
  draco._free(pointer);
  return buffer;
}
