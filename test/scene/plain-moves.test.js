// Meshes that only move take a short way through a refresh. It must give what the long way does.
import fc from 'fast-check';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { expect, test, vi } from 'vitest';
import { box, Geometry, Mesh, Scene, UnlitMaterial } from 'scengine-ts';
import { packInstances } from '../../engine/render/gpu-scene/instance-table.js';

const material = new UnlitMaterial();
const offCenter = new Geometry({ positions: box().positions.map((value, i) => value + (i % 3) + 1) });
const geometries = [box(), offCenter];
const COUNT = 6;

function rowsOf({ _store: store }) {
  const floats = new Float32Array(16 * store.nodes.length);
  const ints = new Int32Array(floats.buffer);
  packInstances(store, 0, store.nodes.length, floats, ints, 0);
  return ({ _slot: slot }) => ({
    numbers: [
      ...floats.subarray(16 * slot, 16 * slot + 12),
      ...ints.subarray(16 * slot + 12, 16 * slot + 15),
    ],
    flags: ints[16 * slot + 15],
    sphere: [...store.octree.spheres.subarray(4 * slot, 4 * slot + 4)],
  });
}

const meshesOf = (root) => root.children.flatMap((child) => [child, ...meshesOf(child)]);
const near = (values) => values.map((value) => expect.closeTo(value, 2));

test('rows, bounds and queries equal those of a fresh copy after any edits', () => {
  const node = fc.nat(COUNT);
  const number = fc.constantFrom(-1.5, -1, 0.5, 1, 1, 2);
  const vector = fc.tuple(number, number, number);
  const step = fc.oneof(
    { weight: 3, arbitrary: fc.tuple(fc.constant('setPosition'), node, vector) },
    {
      weight: 3,
      arbitrary: fc.tuple(fc.constant('setRotation'), node, fc.tuple(number, number, number, number)),
    },
    { weight: 4, arbitrary: fc.tuple(fc.constant('check'), node) },
    fc.tuple(fc.constant('setScale'), node, vector),
    fc.tuple(fc.constant('getWorldMatrix'), node),
    fc.tuple(fc.constantFrom('reparent', 'reshape', 'toggle', 'reset'), node, node),
  );
  const property = fc.property(fc.array(step, { maxLength: 60, size: 'max' }), (steps) => {
    const scene = new Scene();
    const nodes = Array.from({ length: COUNT }, (_, i) => scene.add(new Mesh(geometries[i % 2], material)));
    nodes.push(scene);
    for (const [action, index, argument] of [['check'], ...steps, ['check']]) {
      const target = nodes[index];
      if (action === 'check') expectFresh(scene);
      else if (action === 'toggle') target.visible = !target.visible;
      else if (action === 'reset')
        scene.setPosition([0, 0, 0]).setRotation([0, 0, 0, 1]).setScale(1).visible = true;
      else if (action === 'reshape' && target !== scene) target.geometry = geometries[argument % 2];
      else if (action === 'reparent' && index < argument) nodes[argument].add(target);
      else target[action]?.(argument?.length ? argument : undefined);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 150 });
});

test.each([
  ['hidden', (scene, isOn) => (scene.visible = !isOn)],
  ['mirrored', (scene, isOn) => scene.setScale([isOn ? -1 : 1, 1, 1])],
])('a mesh that is read and moved while its scene is briefly %s keeps nothing of that', (_, change) => {
  const scene = new Scene();
  const mesh = scene.add(new Mesh(offCenter, material));
  scene._store.refresh();
  mesh.setPosition([1, 0, 0]);
  change(scene, true);
  mesh.lookAt([0, 0, 9]);
  change(scene, false);
  expectFresh(scene);
});

function expectFresh(scene) {
  const copy = scene.clone();
  for (const { _store: store } of [scene, copy]) store.refresh();
  const [rowOf, freshRowOf] = [scene, copy].map(rowsOf);
  const copies = meshesOf(copy);
  meshesOf(scene).forEach((mesh, i) => {
    const { numbers, flags, sphere } = freshRowOf(copies[i]);
    expect(rowOf(mesh)).toEqual({ numbers: near(numbers), flags, sphere: near(sphere) });
    const corner = vec3.transformMat4([], mesh.geometry.positions, copies[i].getWorldMatrix());
    expect(scene.querySphere(corner, 0.01).includes(mesh)).toBe(
      copy.querySphere(corner, 0.01).includes(copies[i]),
    );
  });
}

test('a mesh that moves within its cell is not placed in the octree again', () => {
  const scene = new Scene();
  const [, mesh] = [-9, 0, 9].map((x) => scene.add(new Mesh(offCenter, material, { position: [x, x, x] })));
  scene._store.refresh();
  const place = vi.spyOn(scene._store.octree, 'place');
  mesh.setPosition([1, 0, 0]).rotate([0, 1, 0], 1);
  scene._store.refresh();
  expect(place).toHaveBeenCalledTimes(0);
  mesh.setPosition([50, 0, 0]);
  scene._store.refresh();
  expect(place).toHaveBeenCalledTimes(1);
});
