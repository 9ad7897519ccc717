import { decompose } from '../../math/decompose.js';
import { Mesh } from '../../scene/mesh.js';
import { Node, type NodeOptions } from '../../scene/node.js';
import type { Model } from '../model.js';
import { cameraAndLight } from './cameras-and-lights.js';
import type { GLTFFile } from './gltf-file.js';
import { nodeLabel, readHierarchy } from './hierarchy.js';
import { instanceCount, readInstances } from './instancing.js';
import { loadParts } from './meshes.js';
import type { NodeJSON } from './schema.js';
import { annotate } from './user-data.js';

/** What one of the file's nodes has become. */
export interface Built {
  node: Node;
  /** The node itself, or children of it. */
  meshes: Mesh[];
  camera?: Node;
  light?: Node;
}

/** Puts the default scene under `root`, and gives its nodes by their index in the file. */
export async function loadNodes(file: GLTFFile, root: Model): Promise<Map<number, Built>> {
  const { order, parents, shown } = readHierarchy(file);
  const { nodes = [], meshes } = file.json;
  for (const index of shown) {
    const { mesh } = nodes[index];
    const primitives = mesh === undefined ? 0 : Math.max(meshes![mesh].primitives.length, 1);
    file.spend('nodes', primitives * instanceCount(file, nodes[index]));
  }

  const loads = order.map(
    async (index) => [index, await loadNode(file, index, shown.has(index), root)] as const,
  );
  const built = new Map(await Promise.all(loads));
  for (const [index, { node }] of built) (built.get(parents.get(index) ?? -1)?.node ?? root).add(node);
  return built;
}

/** A node with just one mesh, camera or light becomes that object. Several become its children. */
async function loadNode(file: GLTFFile, index: number, isShown: boolean, model: Model): Promise<Built> {
  const json = file.json.nodes![index];
  const where = nodeLabel(file, index);
  const meshes = isShown ? await loadMeshes(file, json, where, model) : [];
  const { camera, light } = isShown ? cameraAndLight(file, json) : {};
  const contents = [...meshes, camera, light].filter((content) => content !== undefined);
  const isOne = contents.length === 1 && !json.extensions?.EXT_mesh_gpu_instancing;
  const node = isOne ? contents[0] : new Node();
  // The children stay nameless, so that `find` never takes one for a node that the artist named.
  node.name = json.name ?? contents[0]?.name ?? '';
  if (!isOne) for (const content of contents) node.add(content).name = '';

  const { position = [0, 0, 0], rotation = [0, 0, 0, 1], scale = 1 } = transformOf(file, json, where);
  file.build(where, () => node.setPosition(position).setRotation(rotation).setScale(scale));
  node.visible = json.extensions?.KHR_node_visibility?.visible ?? true;
  annotate(file, node, json);
  return { node, meshes, camera, light };
}

function transformOf(file: GLTFFile, json: NodeJSON, where: string): NodeOptions {
  const { matrix, translation, rotation, scale } = json;
  // Some exporters write an all-zero quaternion for no rotation.
  if (!matrix)
    return { position: translation, rotation: rotation?.some(Boolean) ? rotation : undefined, scale };
  const transform = decompose(matrix);
  if (transform.isSheared) file.warn(`The matrix of ${where} has shear, which glTF forbids, and loses it.`);
  return transform;
}

async function loadMeshes(file: GLTFFile, json: NodeJSON, where: string, model: Model): Promise<Mesh[]> {
  if (json.mesh === undefined) return [];
  const meshJSON = file.json.meshes![json.mesh];
  const { name, weights: defaults } = meshJSON;
  const weights = json.weights ?? defaults ?? [];
  const [parts, instances = [{}]] = await Promise.all([
    loadParts(file, json.mesh),
    readInstances(file, json, where),
  ]);
  return file.build(where, () =>
    parts.flatMap(({ geometry, material, variants, json: primitive }) => {
      const morphWeights = geometry.morphTargets.map((_, target) => weights[target] ?? 0);
      file.spend('unpackedBytes', 8 * morphWeights.length * instances.length);
      return instances.map((transform) => {
        const mesh = new Mesh(geometry, material, { name, morphWeights, ...transform });
        if (variants.size > 0) model._variantsOf.set(mesh, { standard: material, byVariant: variants });
        annotate(file, mesh, meshJSON, { extras: primitive.extras });
        return mesh;
      });
    }),
  );
}
