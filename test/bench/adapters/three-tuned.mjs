// No node per object: tiled InstancedMeshes, or one BatchedMesh for blended or unique objects; one shadow pass
// per frame. Variant "batched": one BatchedMesh with per-object culling, for any static scene.
import * as THREE from 'three';
import { radixSort } from 'three/addons/utils/SortUtils.js';
import { geometry, material, stage } from './lib/three.mjs';
import { colorsOf, instanceGroups, isBlended, isUnique } from './lib/world.mjs';

export const variants = ['batched'];

function batched(scene, groups, geometries, white, cull) {
  const vertices = scene.geometries.reduce((n, g) => n + g.indices.length, 0);
  const mesh = new THREE.BatchedMesh(scene.count, vertices, vertices, white);
  const slots = geometries.map((g) => mesh.addGeometry(g));
  const matrix = new THREE.Matrix4();
  const color = new THREE.Color();
  for (const group of groups) {
    group.ids.forEach((id, k) => {
      const instance = mesh.addInstance(slots[group.geometry]);
      mesh.setMatrixAt(instance, matrix.fromArray(group.matrices, 16 * k));
      mesh.setColorAt(instance, color.fromArray(scene.materials[scene.material[id]].color));
    });
  }
  mesh.perObjectFrustumCulled = cull;
  mesh.sortObjects = white.transparent;
  const options = { get: (item) => item.z, aux: new Array(scene.count), reversed: true };
  mesh.setCustomSort((items, camera) => {
    for (const item of items) item.z = (item.z * (2 ** 30 / camera.far)) | 0;
    radixSort(items, options);
  });
  return mesh;
}

function instanced(scene, group, geometries, white) {
  const mesh = new THREE.InstancedMesh(geometries[group.geometry], white, 0);
  mesh.count = group.ids.length;
  mesh.instanceMatrix = new THREE.InstancedBufferAttribute(group.matrices, 16);
  mesh.instanceColor = new THREE.InstancedBufferAttribute(colorsOf(scene, group.ids), 3);
  if (group.dynamic) mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
  mesh.frustumCulled = !group.dynamic;
  return mesh;
}

export function build(scene, canvas, variant) {
  if (variant === 'batched' && scene.dynamic.includes(1)) return null;
  const { renderer, root, render } = stage(scene, canvas);
  const { groups, update } = instanceGroups(scene);
  const geometries = scene.geometries.map(geometry);
  const white = material({ color: [1, 1, 1], opacity: scene.materials[0].opacity });
  const meshes =
    variant === 'batched' || isBlended(scene) || isUnique(scene)
      ? [batched(scene, groups, geometries, white, variant === 'batched')]
      : groups.map((group) => instanced(scene, group, geometries, white));
  for (const mesh of meshes) {
    root.add(mesh);
    mesh.castShadow = mesh.receiveShadow = scene.light.shadow !== null;
  }
  const moving = meshes.filter((_, k) => groups[k].dynamic);
  root.updateMatrixWorld();
  root.matrixWorldAutoUpdate = renderer.shadowMap.autoUpdate = false;
  return {
    frame(i) {
      const step = scene.step(i);
      update(step);
      for (const mesh of moving) mesh.instanceMatrix.needsUpdate = true;
      renderer.shadowMap.needsUpdate = true;
      render(step);
    },
  };
}
