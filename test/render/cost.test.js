// The causes of speed that need no GPU, as counts.
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { box, LOD, Mesh, Node, PerspectiveCamera, Scene, UnlitMaterial, View } from 'scengine-ts';
import { RayTriangle } from '../../engine/math/ray-triangle.js';
import { SceneManager } from '../../engine/render/view/scene-manager.js';
import { BatchKeys } from '../../engine/scene/batch-keys.js';

const geometry = box();
const material = new UnlitMaterial();
const manager = new SceneManager({ measureCanvas: () => ({ width: 200, height: 100 }) }, 8);

/** A square of things 4 m apart, of which a camera sees the same few however large it is. */
function field(side, make = (position) => new Mesh(geometry, material, { position })) {
  const scene = new Scene();
  for (let i = 0; i < side * side; i++)
    scene.add(make([4 * (i % side) - 2 * side, 0, 4 * Math.floor(i / side) - 2 * side]));
  return new View({ scene, camera: new PerspectiveCamera({ position: [0, 5, 0], far: 100 }) });
}

test('ten times the scene tests hardly more spheres for the same view', () => {
  const [small, large] = [100, 316].map((side) => {
    const view = field(side);
    return { seen: manager.update(view).meshes().length, tested: view.scene._store.octree.tested };
  });
  expect(large.seen).toBe(small.seen);
  expect(large.tested).toBeLessThan(1.5 * small.tested);
});

test('a refresh visits the branch that moved, once, and no other node', () => {
  const view = field(50);
  const branch = view.scene.add(new Node());
  for (let i = 0; i < 30; i++) branch.add(new Mesh(geometry, material));
  manager.update(view);
  const place = vi.spyOn(view.scene._store.octree, 'place');
  manager.update(view);
  expect(place).toHaveBeenCalledTimes(0);
  branch.setPosition([1, 0, 0]).setScale(2);
  manager.update(view);
  expect(place).toHaveBeenCalledTimes(30);
});

test('a crowd of LODs is asked only where a level changes, and measured only where it has moved', () => {
  const level = (minSize) => ({ node: new Mesh(geometry, material), minSize });
  const view = field(50, (position) => new LOD({ position, levels: [level(0.05), level(0)] }));
  const seen = manager.update(view).meshes().length;
  const [asked, measured] = ['_levelFor', '_writeSphere'].map((name) => vi.spyOn(LOD.prototype, name));
  view.camera.translate([0, 0, -0.5]);
  manager.update(view);
  expect(asked.mock.calls.length).toBeLessThan(seen / 10);

  measured.mockClear();
  const [mesh] = manager.state.meshes().filter((node) => node === node.parent.levels[1].node);
  const finest = mesh.parent.levels[0].node.setScale(40);
  expect(manager.update(view).meshes()).toContain(finest);
  expect(measured).toHaveBeenCalledTimes(1);
  vi.restoreAllMocks();
});

test('a ray that passes beside a tower, through its sphere, tests none of its triangles', () => {
  const scene = new Scene();
  scene.add(new Mesh(geometry, material, { scale: [10, 200, 10] }));
  const tested = vi.spyOn(RayTriangle.prototype, 'facing');
  expect(scene.raycast([20, 300, 0], [0, -1, 0])).toBeNull();
  expect(tested).toHaveBeenCalledTimes(0);
  expect(scene.raycast([2, 300, 0], [0, -1, 0]).distance).toBeCloseTo(200);
  expect(tested).toHaveBeenCalled();
  tested.mockRestore();
});

test('columns that grew for a bulk of nodes are trimmed to it', () => {
  const view = field(150);
  manager.update(view);
  expect(view.scene._store.flags.length).toBeLessThan(1.1 * 150 ** 2);
});

test('slots share a batch key exactly when its fields are equal, and keys are reused', () => {
  const fields = fc.tuple(fc.nat(9), fc.nat(3), fc.nat(1), fc.constantFrom(1, -1, 1 << 31));
  const edits = fc.array(fc.tuple(fc.nat(39), fc.option(fields)), { maxLength: 300, size: 'max' });
  const property = fc.property(edits, (steps) => {
    const keys = new BatchKeys();
    const wanted = Array(40).fill(null);
    keys.resize(40);
    for (const [slot, given] of steps) {
      if (given) keys.assign(slot, ...given);
      else keys.clear(slot);
      wanted[slot] = given;
    }
    const stored = [...keys.bySlot].map((key) =>
      key ? [...keys.fields.subarray(4 * key, 4 * key + 4)] : null,
    );
    expect(stored).toEqual(wanted);
    expect(new Set(keys.bySlot).size).toBe(new Set(wanted.map(String)).size);
    expect(keys.count).toBeLessThanOrEqual(42);
  });
  fc.assert(property, { seed: 7 });
});
