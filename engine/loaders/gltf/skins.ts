import { Skin } from '../../scene/skin.js';
import { readFloats } from './accessors.js';
import type { GLTFFile } from './gltf-file.js';
import { nodeLabel } from './hierarchy.js';
import type { Built } from './nodes.js';

/** Gives each mesh that has joints the skin of its node. */
export async function loadSkins(file: GLTFFile, built: Map<number, Built>): Promise<void> {
  for (const [index, { meshes }] of built) {
    const skinIndex = file.json.nodes![index].skin;
    if (skinIndex === undefined) continue;
    const where = nodeLabel(file, index);
    for (const mesh of meshes) {
      const { geometry } = mesh;
      if (!geometry.joints) continue;
      const skin = await file.once(`skins[${skinIndex}]`, () => loadSkin(file, skinIndex, built));
      const [last, count] = [geometry._jointCount - 1, skin.joints.length];
      if (last >= count) {
        throw file.fault(
          `The mesh of ${where} has ${last}, an index out of range: the number of joints is ${count}`,
        );
      }
      file.build(where, () => (mesh.skin = skin));
    }
  }
}

async function loadSkin(file: GLTFFile, index: number, built: Map<number, Built>): Promise<Skin> {
  const where = `skins[${index}]`;
  const { joints: indices, inverseBindMatrices: accessor } = file.json.skins![index];
  const inverseBindMatrices =
    accessor === undefined ? undefined : await readFloats(file, accessor, where, 'MAT4');
  const joints = indices.map((joint) => built.get(joint)!.node);
  return file.build(where, () => new Skin({ joints, inverseBindMatrices }));
}
