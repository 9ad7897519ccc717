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
  /** Its materials in KHR_materials_variants, by the variant's index. */
  variants: Map<number, Material>;
  json: PrimitiveJSON;
}

/** The primitives of a mesh that have something to draw. */
export function loadParts(file: GLTFFile, index: number): Promise<Part[]> {
  return file.once(`meshes[${index}]`, async () => {
    const { name = '', primitives } = file.json.meshes![index];
    const parts = primitives.map(async (primitive, place) => {
      const where = `meshes[${index}].primitives[${place}]`;
      const { attributes, indices, mode, targets, extensions } = primitive;
      // Primitives that differ only in their material share a geometry, and so can share a draw.
      const key = JSON.stringify([
        attributes,
        indices,
        mode,
        targets,
        extensions?.KHR_draco_mesh_compression,
        tangentUVSet(file, primitive),
      ]);
      const [geometry, material, variants] = await Promise.all([
        file.once(key, () => loadGeometry(file, primitive, name, where)),
        loadMaterial(file, primitive.material),
        loadVariants(file, primitive),
      ]);
      if (!geometry) file.warn(`${where} has nothing to draw, and is left out.`);
      return geometry ? [{ geometry, material, variants, json: primitive }] : [];
    });
    return (await Promise.all(parts)).flat();
  });
}

async function loadVariants(file: GLTFFile, { extensions }: PrimitiveJSON): Promise<Map<number, Material>> {
  const loads = (extensions?.KHR_materials_variants?.mappings ?? []).map(async ({ material, variants }) => {
    const loaded = await loadMaterial(file, material);
    return variants.map((variant) => [variant, loaded] as const);
  });
  return new Map((await Promise.all(loads)).flat());
}

/** The set of UVs that the primitive's tangents must follow, if any of its materials needs tangents. */
function tangentUVSet(file: GLTFFile, primitive: PrimitiveJSON): number | undefined {
  for (const { material } of [primitive, ...(primitive.extensions?.KHR_materials_variants?.mappings ?? [])]) {
    const { normalTexture, extensions } = material === undefined ? {} : file.json.materials![material];
    if (extensions?.KHR_materials_unlit) continue;
    const anisotropy = extensions?.KHR_materials_anisotropy;
    const map =
      normalTexture ??
      extensions?.KHR_materials_clearcoat?.clearcoatNormalTexture ??
      anisotropy?.anisotropyTexture;
    if (map || anisotropy) return map ? uvSetOf(map) : 0;
  }
  return undefined;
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
