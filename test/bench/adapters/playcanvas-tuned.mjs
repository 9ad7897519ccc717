// Unique geometries: a batch group (merged geometry). Otherwise hardware instancing per geometry, material and tile.
// Neither keeps back-to-front order, so blended scenes are not supported.
import * as pc from 'playcanvas';
import { entities, material, mesh, stage } from './lib/playcanvas.mjs';
import { instanceGroups, isBlended, isUnique } from './lib/world.mjs';

export function build(scene, canvas) {
  if (isBlended(scene)) return null;
  const { app, render } = stage(scene, canvas);
  if (isUnique(scene)) {
    entities(app, scene, { batchGroupId: app.batcher.addGroup('all', false, 1000).id });
    return { frame: (i) => render(scene.step(i)) };
  }
  const { groups, update } = instanceGroups(scene, { perTile: 6000, splitMaterials: true });
  const meshes = scene.geometries.map((g) => mesh(app, g));
  const materials = scene.materials.map(material);
  const format = pc.VertexFormat.getDefaultInstancingFormat(app.graphicsDevice);
  const shadows = scene.light.shadow !== null;
  for (const group of groups) {
    const usage = group.dynamic ? pc.BUFFER_DYNAMIC : pc.BUFFER_STATIC;
    group.buffer = new pc.VertexBuffer(app.graphicsDevice, format, group.ids.length, {
      usage,
      data: group.matrices,
    });
    const instance = new pc.MeshInstance(meshes[group.geometry], materials[scene.material[group.ids[0]]]);
    instance.setInstancing(group.buffer, !group.dynamic);
    const node = new pc.Entity();
    node.addComponent('render', { meshInstances: [instance], castShadows: shadows, receiveShadows: shadows });
    node.render.customAabb = bounds(scene, group);
    app.root.addChild(node);
  }
  const moving = groups.filter((group) => group.dynamic);
  return {
    frame(i) {
      const step = scene.step(i);
      update(step);
      for (const group of moving) group.buffer.setData(group.matrices);
      render(step);
    },
  };
}

function bounds(scene, { ids, matrices, geometry }) {
  const boxes = ids.map((id, k) => {
    const r = scene.geometries[geometry].radius * scene.scale[id];
    return new pc.BoundingBox(
      new pc.Vec3(...matrices.subarray(16 * k + 12, 16 * k + 15)),
      new pc.Vec3(r, r, r),
    );
  });
  for (const box of boxes) boxes[0].add(box);
  return boxes[0];
}
