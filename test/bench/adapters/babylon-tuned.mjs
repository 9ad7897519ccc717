// Tiled thin instances, or meshes merged per material for unique geometries; frozen matrices and materials; one
// shadow pass per frame. Neither keeps back-to-front order, so blended scenes are not supported.
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { material, mesh, place, stage } from './lib/babylon.mjs';
import { colorsOf, instanceGroups, isBlended, isUnique } from './lib/world.mjs';

export async function build(scene, canvas) {
  if (isBlended(scene)) return null;
  const { root, ready, render } = stage(scene, canvas);
  const { groups, update } = instanceGroups(scene);
  const moving = [];
  if (isUnique(scene)) {
    const parts = scene.geometries.map((g, id) => place(mesh(root, g), scene, id));
    scene.materials.forEach((m, k) => {
      const merged = Mesh.MergeMeshes(
        parts.filter((_, id) => scene.material[id] === k),
        true,
        true,
      );
      if (merged) merged.material = material(root, m);
    });
  } else {
    const white = material(root, { color: [1, 1, 1], opacity: 1 });
    for (const group of groups) {
      const m = mesh(root, scene.geometries[group.geometry]);
      m.material = white;
      m.thinInstanceSetBuffer('matrix', group.matrices, 16, !group.dynamic);
      m.thinInstanceSetBuffer('color', colorsOf(scene, group.ids, [1]), 4, true);
      m.alwaysSelectAsActiveMesh = group.dynamic;
      if (group.dynamic) moving.push(m);
    }
  }
  for (const m of root.meshes) m.freezeWorldMatrix();
  const shadowMap = (await ready())?.getShadowMap();
  if (shadowMap) shadowMap.refreshRate = 0;
  for (const m of root.materials) m.freeze();
  return {
    frame(i) {
      const step = scene.step(i);
      update(step);
      for (const m of moving) m.thinInstanceBufferUpdated('matrix');
      shadowMap?.resetRefreshCounter();
      render(step);
    },
  };
}
