import fc from 'fast-check';
import { expect, test } from 'vitest';
import { box, LOD, Mesh, PerspectiveCamera, Scene, UnlitMaterial, View } from 'scengine-ts';
import { SceneManager } from '../../engine/render/view/scene-manager.js';

const [geometry, material] = [box(), new UnlitMaterial()];
const manager = new SceneManager({ measureCanvas: () => ({ width: 100, height: 100 }) }, 8);

function crowd(distance) {
  const scene = new Scene();
  for (let i = 0; i < 6; i++) {
    const levels = [0.3, 0.1, 0].map((minSize) => ({ node: new Mesh(geometry, material), minSize }));
    scene.add(new LOD({ position: [0, 0, -distance * (i + 1)], levels, hysteresis: 0 }));
  }
  return scene;
}

test('after any edit, a view that keeps its choices of level shows what a new view does', () => {
  const edits = [
    (view, lod, amount) => lod.setPosition([0, 0, -amount]),
    (view, lod, amount) => lod.levels[0].node.setScale(amount / 10),
    (view, lod) => lod.children.length > 1 && lod.remove(lod.children[0]),
    (view, lod, amount) => view.camera.setPosition([0, 0, amount]),
    (view, lod, amount) => (view.camera.fov = amount / 20),
    (view, lod, amount) => (view.scene = crowd(amount / 4)),
    () => {},
  ];
  const step = fc.tuple(fc.constantFrom(...edits), fc.nat(5), fc.integer({ min: 2, max: 40 }));
  const property = fc.property(fc.array(step, { maxLength: 12 }), (steps) => {
    const view = new View({ scene: crowd(3), camera: new PerspectiveCamera() });
    manager.update(view);
    for (const [edit, which, amount] of steps) {
      edit(view, view.scene.children[which], amount);
      const slotsOf = (shown) =>
        manager
          .update(shown)
          .meshes()
          .map((mesh) => mesh._slot);
      expect(slotsOf(view)).toEqual(slotsOf(new View({ scene: view.scene, camera: view.camera })));
    }
  });
  fc.assert(property, { seed: 11 });
});

test('an LOD is measured once for all its meshes, and not again while nothing changes', () => {
  const view = new View({ scene: crowd(3.1), camera: new PerspectiveCamera() });
  manager.update(view);
  // Each measurement looks up its LOD's version.
  const { lods } = view.scene._store;
  let measured = 0;
  lods.versions = new Proxy(lods.versions, {
    get(versions, key) {
      if (key !== 'length') measured++;
      return versions[key];
    },
  });
  manager.update(view);
  expect(measured).toBe(0);
  view.camera.translate([0, 0, 0.001]);
  manager.update(view);
  expect(measured).toBe(6);
});
