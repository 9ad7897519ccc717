import { createDecoderModule } from 'draco3dgltf';
import { LIMITS } from '../limits.js';
import { decodeMesh, type DecodedMesh, type DracoInput } from './draco-mesh.js';

/** Each mesh gets a decoder of its own, so that a damaged one cannot corrupt the next. */
export default async function decodeDracoMesh(input: DracoInput): Promise<DecodedMesh> {
  const check = (amount: number, limit: number): void => {
    if (amount > limit) throw new RangeError('It is past a limit.');
  };
  let spent = 0;
  return decodeMesh(await createDecoderModule(), input, {
    checkVertices: (count) => check(count, LIMITS.vertices),
    spend: (bytes) => check((spent += bytes), LIMITS.unpackedBytes),
  });
}
