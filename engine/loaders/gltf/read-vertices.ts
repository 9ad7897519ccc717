import { yieldIfBusy } from '../../core/tasks.js';
import { LIMITS } from '../limits.js';
import { checkAccessor, readFloats, readIndices } from './accessors.js';
import { SIZES, type ElementType } from './components.js';
import type { DecodedMesh } from './draco-mesh.js';
import { decodeDraco } from './draco.js';
import type { GLTFFile } from './gltf-file.js';
import { strongestInfluences, type Influences } from './influences.js';
import type { PrimitiveJSON } from './schema.js';
import type { Deltas, Vertices } from './vertices.js';

/** Accessors by their attribute's name. */
type Names = Record<string, number>;

/** Reads the arrays of a primitive that has positions. `isList` is true if Draco has already turned a strip into a list. */
export async function readVertices(
  file: GLTFFile,
  primitive: PrimitiveJSON,
  where: string,
): Promise<{ vertices: Vertices; isList: boolean }> {
  const { attributes: names, targets = [] } = primitive;
  checkAccessor(file, names.POSITION, `POSITION of ${where}`, ['VEC3'], LIMITS.vertices);
  const decoded = await decodeDraco(file, primitive, where);
  await yieldIfBusy();
  const reader = new AttributeReader(file, names, decoded, where);
  const [positions, normals, tangents, uvs, uvs2, colors, influences, morphTargets, indices] =
    await Promise.all([
      reader.read('POSITION', ['VEC3']),
      reader.read('NORMAL', ['VEC3']),
      reader.read('TANGENT', ['VEC4']),
      reader.read('TEXCOORD_0', ['VEC2']),
      reader.read('TEXCOORD_1', ['VEC2']),
      reader.read('COLOR_0', ['VEC3', 'VEC4']),
      reader.readInfluences(),
      Promise.all(targets.map((target) => reader.readDeltas(target))),
      decoded?.indices ??
        (primitive.indices === undefined ? undefined : readIndices(file, primitive.indices, where)),
    ]);
  const wrong = indices?.find((index) => index >= reader.count);
  if (wrong !== undefined) {
    throw file.fault(
      `${where} has ${wrong}, an index out of range: the number of vertices is ${reader.count}`,
    );
  }
  for (const target of morphTargets) if (!tangents) target.tangents = undefined;
  const attributes = { positions: positions!, normals, tangents, uvs, uvs2, colors, ...influences };
  return { vertices: { attributes, morphTargets, indices }, isList: decoded !== undefined };
}

class AttributeReader {
  readonly count: number;
  private readonly file: GLTFFile;
  private readonly names: Names;
  private readonly decoded: DecodedMesh | undefined;
  private readonly where: string;

  constructor(file: GLTFFile, names: Names, decoded: DecodedMesh | undefined, where: string) {
    this.file = file;
    this.names = names;
    this.decoded = decoded;
    this.where = where;
    // Draco may have split vertices that the accessors count as one.
    const positions = decoded?.attributes.get('POSITION');
    this.count = positions ? positions.length / 3 : file.json.accessors![names.POSITION].count;
  }

  async read(name: string, types: ElementType[], target?: Names): Promise<Float32Array | undefined> {
    const { file, count } = this;
    const accessor = (target ?? this.names)[name];
    if (accessor === undefined) return undefined;
    const use = `${name} of ${target ? 'a morph target of ' : ''}${this.where}`;
    const decoded = target ? undefined : this.decoded?.attributes.get(name);
    const values = decoded ?? (await readFloats(file, accessor, use, ...types));
    if (!types.some((type) => values.length === count * SIZES[type])) {
      throw file.fault(`${use} does not have one element for each of its ${count} vertices`);
    }
    if (isFiniteThroughout(values)) return values;

    // Exporters leave NaN where a triangle has no area, which is no reason to lose the model.
    if (name === 'POSITION') throw file.fault(`${use} has numbers that are not finite`);
    const canBeMade = !target && (name === 'NORMAL' || name === 'TANGENT');
    file.warn(`${use} has numbers that are not finite. ${canBeMade ? 'It is made anew' : 'They become 0'}.`);
    return canBeMade ? undefined : values.map((value) => (Number.isFinite(value) ? value : 0));
  }

  async readDeltas(target: Names): Promise<Deltas> {
    const reads = ['POSITION', 'NORMAL', 'TANGENT'].map((name) => this.read(name, ['VEC3'], target));
    if (Object.keys(target).some((name) => /^(TEXCOORD|COLOR)_/.test(name))) {
      this.file.warn(`${this.where} morphs its UVs or colours, which is left out.`);
    }
    const [positions, normals, tangents] = await Promise.all(reads);
    return { positions, normals, tangents };
  }

  async readInfluences(): Promise<Influences | undefined> {
    const sets: Influences[] = [];
    for (;;) {
      const joints = await this.read(`JOINTS_${sets.length}`, ['VEC4']);
      const weights = await this.read(`WEIGHTS_${sets.length}`, ['VEC4']);
      if (!joints || !weights) break;
      sets.push({ joints, weights });
    }
    return sets.length > 0 ? strongestInfluences(this.file, sets, this.where) : undefined;
  }
}

function isFiniteThroughout(values: Float32Array): boolean {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  return Number.isFinite(sum);
}
