import { LoadError } from '../../core/errors.js';
import { WorkerJob } from '../../core/jobs.js';
import { yieldIfBusy } from '../../core/tasks.js';
import { limitError, LIMITS } from '../limits.js';
import { readView } from './buffers.js';
import { componentOf } from './components.js';
import { dracoDecoder } from './decoders.js';
import { statedSize } from './draco-header.js';
import { decodeMesh, type DecodedMesh, type DracoInput } from './draco-mesh.js';
import type { GLTFFile } from './gltf-file.js';
import type { PrimitiveJSON } from './schema.js';

const LEAST_TRIANGLES_FOR_WORKER = 10_000;
const worker = /* @__PURE__ */ new WorkerJob<DracoInput, DecodedMesh>(
  () => import('./draco.job.js?worker-script'),
);

/** Gives `undefined` for a primitive that is to be read from its accessors. */
export async function decodeDraco(
  file: GLTFFile,
  primitive: PrimitiveJSON,
  where: string,
): Promise<DecodedMesh | undefined> {
  const packed = primitive.extensions?.KHR_draco_mesh_compression;
  if (!packed) return undefined;
  const bytes = await readView(file, packed.bufferView);
  const { vertices = 0, triangles = 0 } = statedSize(bytes) ?? {};
  const checkVertices = (count: number): void => {
    if (count > LIMITS.vertices) throw limitError(LIMITS.vertices, `vertices in ${where}`, file);
  };
  checkVertices(vertices);
  if (3 * triangles > LIMITS.corners) throw limitError(LIMITS.corners, `corners in ${where}`, file);

  const attributes = Object.entries(packed.attributes)
    .filter(([name]) => Object.hasOwn(primitive.attributes, name))
    .map(([name, id]) => {
      const accessor = primitive.attributes[name];
      const { componentType, normalized } = file.json.accessors![accessor];
      componentOf(file, componentType, `accessors[${accessor}]`);
      return { name, id, componentType, normalized };
    });
  const spend = (length: number): void => file.spend('unpackedBytes', length);

  const decoded =
    triangles >= LEAST_TRIANGLES_FOR_WORKER &&
    (await worker.run({ bytes: bytes.slice(), attributes }, file.session.signal));
  if (decoded) {
    for (const { byteLength } of [...decoded.attributes.values(), decoded.indices]) spend(byteLength);
    return decoded;
  }

  const draco = await dracoDecoder(file);
  if (!draco) return undefined;
  await yieldIfBusy();
  file.session.throwIfAborted();
  try {
    return decodeMesh(draco, { bytes, attributes }, { checkVertices, spend });
  } catch (cause) {
    if (cause instanceof LoadError) throw cause;
    const reason = cause instanceof Error ? ` (${cause.message.replace(/\.$/, '')})` : '';
    throw file.fault(`The Draco data of ${where} is damaged${reason}`, undefined, { cause });
  }
}
