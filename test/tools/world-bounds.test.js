import { expect, test } from 'vitest';
import { box, Geometry, getWorldBounds, Mesh, Node, Scene, UnlitMaterial } from 'scengine-ts';

const material = new UnlitMaterial();
const near = (values) => values.map((value) => expect.closeTo(value, 6));

test.each([Node, Scene])('the box is tight around turned, scaled and far meshes under a $name', (Root) => {
  const group = new Root().add(new Node({ position: [1e9, 0, 0], scale: 2 }));
  group.add(new Mesh(box(), material)).rotate([0, 1, 0], Math.PI / 4);
  group.add(new Mesh(box(), material, { position: [0, 3, 0] }));
  expect(getWorldBounds(group)).toEqual({
    min: near([1e9 - Math.SQRT2, -1, -Math.SQRT2]),
    max: near([1e9 + Math.SQRT2, 7, Math.SQRT2]),
    center: near([1e9, 3, 0]),
    size: near([2 * Math.SQRT2, 8, 2 * Math.SQRT2]),
  });
});

test('hidden branches, siblings and unused vertices are left out', () => {
  const scene = new Scene();
  const geometry = new Geometry({ positions: [0, 0, 0, 1, 0, 0, 0, 2, 0, 9, 9, 9], indices: [0, 1, 2] });
  const model = scene.add(new Mesh(geometry, material));
  model.add(new Node({ visible: false })).add(new Mesh(box({ size: 50 }), material));
  scene.add(new Mesh(box({ size: 50 }), material));
  expect(getWorldBounds(model)).toMatchObject({ min: [0, 0, 0], max: [1, 2, 0] });
});

test('a branch with nothing to draw has no bounds', () => {
  expect(getWorldBounds(new Node())).toBeNull();
});
