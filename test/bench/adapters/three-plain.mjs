// One Mesh per object, all defaults. Variant "frozen": matrixAutoUpdate off for whatever does not move.
// Variant "hdr": through a half-float target.
import { Mesh } from 'three';
import { geometry, material, stage } from './lib/three.mjs';

export const variants = ['frozen', 'hdr'];
export const supports = ['level', 'churn', 'size'];

export function build(scene, canvas, variant) {
  const { root, render } = stage(scene, canvas, variant === 'hdr');
  const geometries = scene.geometries.map(geometry);
  const materials = scene.materials.map(material);
  const nodes = [];
  const make = (id) => {
    const node = new Mesh(geometries[scene.geometry[id]], materials[scene.material[id]]);
    node.position.fromArray(scene.position, 3 * id);
    node.quaternion.fromArray(scene.rotation, 4 * id);
    node.scale.setScalar(scene.scale[id]);
    node.castShadow = node.receiveShadow = scene.light.shadow !== null;
    (scene.parent[id] < 0 ? root : nodes[scene.parent[id]]).add(node);
    nodes[id] = node;
  };
  for (let id = 0; id < scene.count; id++) make(id);
  if (variant === 'frozen') {
    root.updateMatrixWorld();
    root.matrixAutoUpdate = false;
    nodes.forEach((node, id) => (node.matrixAutoUpdate = scene.dynamic[id] === 1));
  }
  return {
    frame(i) {
      const step = scene.step(i);
      const { moved, position, rotation } = step;
      for (let k = 0; k < moved.length; k++) {
        if (scene.remakes) {
          root.remove(nodes[moved[k]]);
          make(moved[k]);
        }
        nodes[moved[k]].position.fromArray(position, 3 * k);
        nodes[moved[k]].quaternion.fromArray(rotation, 4 * k);
      }
      render(step);
    },
  };
}
