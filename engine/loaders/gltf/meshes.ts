import { yieldIfBusy } from '../../core/tasks.js';
import { Geometry } from '../../features/skinning/public-classes.js';
import type { Material } from '../../resources/material.js';
import { limitError, LIMITS } from '../limits.js';
import type { GLTFFile } from './gltf-file.js';
import { loadMaterial } from './materials.js';
import { readVertices } from './read-vertices.js';
import type { PrimitiveJSON } from './schema.js';
import { withFlatNormals, withTangents } from './shading-frames.js';
import { uvSetOf } from './textures.js';
import { listIndices, TOPOLOGIES } from './topology.js';
import { bytesFor, countOf } from './vertices.js';

/** One primitive, ready to be a mesh. */
export interface Part {
  geometry: Geometry;
  material: Material;
}

/** The primitives of a mesh that have something to draw. */
export function loadParts(file: GLTFFile, index: number): Promise<Part[]> {
  return file.once(`meshes[${index}]`, async () => {
    const { name = '', primitives } = file.json.meshes![index];
    const parts = primitives.map(async (primitive, place) => {
      const where = `meshes[${index}].primitives[${place}]`;
      // Primitives that differ only in their material share a geometry, and so can share a draw.
      const key = JSON.stringify([{ ...primitive, material: undefined }, tangentUVSet(file, primitive)]);
      const [geometry, material] = await Promise.all([
        file.once(key, () => loadGeometry(file, primitive, name, where)),
        loadMaterial(file, primitive.material),
      ]);
      if (!geometry) file.warn(`${where} has nothing to draw, and is left out.`);
      return geometry ? [{ geometry, material }] : [];
    });
    return (await Promise.all(parts)).flat();
  });
}

/** The set of UVs that the primitive's normal map lies in, if it has one. */
function tangentUVSet(file: GLTFFile, { material }: PrimitiveJSON): number | undefined {
  const { normalTexture, extensions } = material === undefined ? {} : file.json.materials![material];
  const map = normalTexture ?? extensions?.KHR_materials_clearcoat?.clearcoatNormalTexture;
  return map && !extensions?.KHR_materials_unlit ? uvSetOf(map) : undefined;
}

async function loadGeometry(
  file: GLTFFile,
  primitive: PrimitiveJSON,
  name: string,
  where: string,
): Promise<Geometry | undefined> {
  if (primitive.attributes.POSITION === undefined) return undefined;
  const read = await readVertices(file, primitive, where);
  file.session.throwIfAborted();
  let { vertices } = read;
  const topology = TOPOLOGIES[read.isList ? 4 : (primitive.mode ?? 4)];
  if (!topology) throw file.fault(`${where} has the unknown mode ${primitive.mode}`);

  const count = vertices.indices?.length ?? countOf(vertices);
  const corners = topology.corners(count);
  if (corners === 0) return undefined;
  if (corners > LIMITS.corners) throw limitError(LIMITS.corners, `corners in ${where}`, file);
  file.spend('unpackedBytes', bytesFor(vertices, countOf(vertices)) + 4 * corners);
  vertices.indices = listIndices(topology, vertices.indices, count);

  if (topology.mode === 'triangles') {
    if (!vertices.attributes.normals) vertices = withFlatNormals(file, vertices);
    const set = tangentUVSet(file, primitive);
    const { uvs, uvs2, tangents } = vertices.attributes;
    const mapped = set === undefined ? undefined : [uvs, uvs2][set];
    if (mapped && !tangents) vertices = await withTangents(file, vertices, mapped);
  }
  await yieldIfBusy();
  const { attributes, morphTargets, indices } = vertices;
  return file.build(
    where,
    () => new Geometry({ name, mode: topology.mode, ...attributes, morphTargets, indices }),
  );
}
