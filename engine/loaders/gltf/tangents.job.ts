import { MeshoptTangents } from 'meshoptimizer/tangents';
import { makeTangents, type TangentInput, type Tangents } from './tangents.js';

export default async function generateTangents(input: TangentInput): Promise<Tangents> {
  await MeshoptTangents.ready;
  return makeTangents(MeshoptTangents, input);
}
