// One node per object, all defaults. Repeats use createInstance(), which Babylon draws instanced; blended
// objects are separate Meshes, because instances are not sorted.
import '@babylonjs/core/Meshes/instancedMesh.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { material, mesh, place, stage } from './lib/babylon.mjs';

export async function build(scene, canvas) {
  const { root, ready, render } = stage(scene, canvas);
  const materials = scene.materials.map((m) => material(root, m));
  const sources = new Map();
  const nodes = [];
  for (let id = 0; id < scene.count; id++) {
    const key = 256 * scene.geometry[id] + scene.material[id];
    const source = sources.get(key);
    let node;
    if (!source) {
      node = mesh(root, scene.geometries[scene.geometry[id]]);
      sources.set(key, node);
    } else if (source.material.alpha === 1) {
      node = source.createInstance('');
    } else {
      node = new Mesh('', root);
      source.geometry.applyToMesh(node);
    }
    if (!node.isAnInstance) node.material = materials[scene.material[id]];
    node.parent = nodes[scene.parent[id]] ?? null; // createInstance() copies its source's parent
    nodes.push(place(node, scene, id));
  }
  await ready();
  return {
    frame(i) {
      const step = scene.step(i);
      const { moved, position: p, rotation: q } = step;
      for (let k = 0; k < moved.length; k++) {
        nodes[moved[k]].position.set(p[3 * k], p[3 * k + 1], p[3 * k + 2]);
        nodes[moved[k]].rotationQuaternion.set(q[4 * k], q[4 * k + 1], q[4 * k + 2], q[4 * k + 3]);
      }
      render(step);
    },
  };
}
