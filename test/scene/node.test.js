import fc from 'fast-check';
import * as mat4 from 'gl-matrix/esm/mat4.js';
import { describe, expect, test, vi } from 'vitest';
import { box, DirectionalLight, Mesh, Node, PerspectiveCamera, Scene, UnlitMaterial } from 'scengine-ts';
import { expectError } from '../support/errors.js';

function expectClose(actual, expected, tolerance = 1e-9) {
  expect(actual).toHaveLength(expected.length);
  expected.forEach((value, i) =>
    expect(Math.abs(actual[i] - value)).toBeLessThan(tolerance * (1 + Math.abs(value))),
  );
}

const forwardOf = (node) => {
  const back = node.getWorldMatrix().slice(8, 11);
  return back.map((value) => -value / Math.hypot(...back));
};

describe('world transforms', () => {
  const COUNT = 10;
  const index = fc.nat(COUNT + 1);
  const number = fc.integer({ min: -20, max: 20 }).map((value) => value / 10);
  const vector = fc.tuple(number, number, number);
  const step = fc.oneof(
    fc.tuple(fc.constant('add'), index, index),
    fc.tuple(fc.constant('add'), index, index),
    fc.tuple(fc.constant('remove'), index),
    fc.tuple(fc.constant('setPosition'), index, vector),
    fc.tuple(fc.constant('setScale'), index, vector),
    fc.tuple(fc.constant('setRotation'), index, fc.tuple(number, number, number, fc.constant(0.7))),
    fc.tuple(fc.constant('read'), index),
    fc.tuple(fc.constant('refresh'), fc.nat(1)),
  );

  test('equal naive composition under random edits and reparenting, within and between scenes', () => {
    const property = fc.property(fc.array(step, { maxLength: 80, size: 'max' }), (steps) => {
      const nodes = [new Scene(), new Scene(), ...Array.from({ length: COUNT }, () => new Node())];
      const models = nodes.map(() => ({
        parent: -1,
        children: [],
        setPosition: [0, 0, 0],
        setRotation: [0, 0, 0, 1],
        setScale: [1, 1, 1],
      }));
      const worldOf = (i) => {
        const { parent, setPosition, setRotation, setScale } = models[i];
        const unit = setRotation.map((value) => value / Math.hypot(...setRotation));
        const local = mat4.fromRotationTranslationScale([], unit, setPosition, setScale);
        return parent < 0 ? local : mat4.multiply([], worldOf(parent), local);
      };
      const isUnder = (i, root) => i === root || (i >= 0 && isUnder(models[i].parent, root));
      const detach = (i) => {
        const siblings = models[models[i].parent]?.children;
        siblings?.splice(siblings.indexOf(i), 1);
        models[i].parent = -1;
      };

      for (const [action, i, argument] of steps) {
        if (action === 'add' && (i < 2 || isUnder(argument, i))) {
          expectError(() => nodes[argument].add(nodes[i]), 'INVALID_HIERARCHY');
        } else if (action === 'add') {
          nodes[argument].add(nodes[i]);
          detach(i);
          models[i].parent = argument;
          models[argument].children.push(i);
        } else if (action === 'remove') {
          nodes[i].parent?.remove(nodes[i]);
          detach(i);
        } else if (action === 'read') {
          expectClose(nodes[i].getWorldMatrix(), worldOf(i));
        } else if (action === 'refresh') {
          nodes[i].querySphere([0, 0, 0], 1);
        } else {
          nodes[i][action](argument);
          models[i][action] = argument;
        }
      }
      nodes.forEach((node, i) => {
        expectClose(node.getWorldMatrix(), worldOf(i));
        expect(node.children.map((child) => nodes.indexOf(child))).toEqual(models[i].children);
      });
    });
    fc.assert(property, { seed: 3, numRuns: 150 });
  });

  test('keep millimetres 10,000 km out', () => {
    const child = new Scene()
      .add(new Node({ position: [1e7, 0, 0] }))
      .add(new Node({ position: [0.001, 0, 0] }));
    expect(child.getWorldPosition()[0]).toBe(1e7 + 0.001);
  });

  test('a chain 50,000 deep can be built, moved, cloned, searched and removed', () => {
    const scene = new Scene();
    const root = scene.add(new Node());
    let tip = root;
    for (let i = 0; i < 50_000; i++) tip = tip.add(new Node({ position: [1, 0, 0] }));
    tip.add(new Mesh(box(), new UnlitMaterial(), { name: 'tip' }));
    root.setPosition([0, 5, 0]);
    expect(scene.raycast([50_000, 10, 0], [0, -1, 0]).distance).toBe(4.5);
    expect(root.clone().find('tip').getWorldPosition()).toEqual([50_000, 5, 0]);
    scene.remove(root);
    expect(tip.getWorldPosition()).toEqual([50_000, 5, 0]);
  });
});

describe('setters', () => {
  test("translate and rotate use the node's own axes", () => {
    const node = new Node({ scale: 3 }).rotate([0, 2, 0], Math.PI / 2).translate([0, 0, -2]);
    expectClose(node.getPosition(), [-2, 0, 0]);
    expectClose(forwardOf(node.rotate([1, 0, 0], Math.PI / 2)), [0, 1, 0]);
  });

  test('lookAt aims -Z at a world point under any parent, straight down too', () => {
    const parent = new Node({ position: [1, 2, 3], scale: [1, -4, 2] }).rotate([1, 1, 0], 0.8);
    for (const node of [new Node(), parent.add(new Node({ position: [1, 0, 1] }))]) {
      for (const direction of [
        [0.6, 0, 0.8],
        [0, -1, 0],
        [0, 1, 0],
        [0, 0, 1],
      ]) {
        node.lookAt(node.getWorldPosition().map((value, axis) => value + 5 * direction[axis]));
        expectClose(forwardOf(node), direction);
      }
    }
    expectClose(new Node().lookAt([0, -1, 0]).getWorldMatrix().slice(4, 7), [0, 0, -1]);
  });

  test('inputs are copied, and getters fill `out`', () => {
    const position = new Float32Array([1, 2, 3]);
    const node = new Node({ position });
    position[0] = 9;
    expect(node.getPosition(position)).toBe(position);
    expect([...position]).toEqual([1, 2, 3]);
  });

  test("a light's direction sets its rotation", () => {
    const light = new DirectionalLight({ direction: [0, -3, 4] });
    expectClose(forwardOf(light), [0, -0.6, 0.8]);
    expectClose(light.direction, [0, -0.6, 0.8]);
  });

  test('no edit fails silently', () => {
    const mesh = new Mesh(box(), new UnlitMaterial(), { name: 'hull', position: [1, 2, 3], tint: '#f00' });
    expectError(() => (mesh.position = [0, 0, 0]), 'READ_ONLY', 'Mesh "hull"', 'setPosition');
    expectError(() => mesh.setPosition([0, NaN, 0]), 'INVALID_ARGUMENT', 'Mesh "hull"', 'NaN');
    expectError(() => mesh.setPosition(1, 2, 3), 'INVALID_ARGUMENT', 'position');
    expectError(() => mesh.setRotation([0, 1, 0]), 'INVALID_ARGUMENT', 'quaternion');
    expectError(() => new PerspectiveCamera({ fov: 60 }), 'INVALID_ARGUMENT', 'radians');
    expectError(() => new Mesh(new UnlitMaterial(), box()), 'INVALID_ARGUMENT', 'Geometry');
    expectError(() => new Node({ positon: [0, 0, 0] }), 'UNKNOWN_OPTION', 'positon');
    expectError(() => new Scene().add(Promise.resolve()), 'INVALID_ARGUMENT', 'await');
    expectError(() => mesh.setScale(1, 2, 3), 'INVALID_ARGUMENT', '[x, y, z]');
    expectError(() => mesh.add(new Node(), new Node()), 'INVALID_ARGUMENT', 'one node');
    expectError(() => (mesh.castShadow = false), 'UNKNOWN_OPTION', 'castShadows');
    expectError(() => (mesh.material.transparent = true), 'UNKNOWN_OPTION', 'opacity');
    for (const Class of [Node, Scene, PerspectiveCamera, DirectionalLight, UnlitMaterial]) {
      expectError(() => new Class(75), 'INVALID_ARGUMENT', Class.name, 'options');
    }
    for (const frozen of [mesh.position, mesh.tint, mesh.custom, mesh.children, new Scene().ambient]) {
      expect(Object.isFrozen(frozen)).toBe(true);
    }
    expect(mesh.getPosition()).toEqual([1, 2, 3]);
  });
});

describe('the tree', () => {
  test('traverse visits parents first, and survives removal', () => {
    const root = new Node({ name: 'a' });
    root.add(new Node({ name: 'b' })).add(new Node({ name: 'c' }));
    root.add(new Node({ name: 'd' }));
    const names = [];
    root.traverse((node) => {
      names.push(node.name);
      node.parent?.remove(node);
    });
    expect(names).toEqual(['a', 'b', 'c', 'd']);
    expect(root.find('b')).toBeNull();
  });

  test('a clone is deep, keeps classes and options, and shares resources', () => {
    const mesh = new Mesh(box(), new UnlitMaterial(), {
      tint: [1, 0, 0],
      layers: 1 << 31,
      faceOrder: 'none',
    });
    mesh.add(new PerspectiveCamera({ name: 'eye', fov: 1, visible: false, position: [0, 1, 0] }));
    const copy = new Scene().add(mesh).clone();
    expect(copy).toMatchObject({ parent: null, tint: [1, 0, 0], layers: 2 ** 31, faceOrder: 'none' });
    expect(copy.geometry).toBe(mesh.geometry);
    expect(copy.find('eye')).toMatchObject({ fov: 1, visible: false, position: [0, 1, 0] });
    expect(copy.find('eye')).not.toBe(mesh.find('eye'));
  });

  test("a scene's clone has its transform, and so do the meshes in it", () => {
    const scene = new Scene().setPosition([0, 2, 0]).setScale(3);
    scene.add(new Mesh(box(), new UnlitMaterial(), { position: [1, 0, 0] }));
    expect(scene.clone().raycast([3, 10, 0], [0, -1, 0]).distance).toBe(6.5);
  });
});

test('taking the first child until none is left copies no list, and each snapshot stays as it was', () => {
  const parent = new Node();
  const nodes = Array.from({ length: 2000 }, () => parent.add(new Node()));
  const freeze = vi.spyOn(Object, 'freeze');
  const snapshots = [];
  while (parent.children.length > 0) {
    snapshots.push(parent.children);
    parent.remove(parent.children[0]);
  }
  expect(freeze.mock.calls.reduce((sum, [list]) => sum + list.length, 0)).toBeLessThan(50_000);
  freeze.mockRestore();
  const snapshot = snapshots[700];
  expect([Array.isArray(snapshot), snapshot.length, snapshot.at(-1) === nodes.at(-1)]).toEqual([
    true,
    1300,
    true,
  ]);
  expect(snapshot.map((node) => nodes.indexOf(node))).toEqual(nodes.map((_, i) => i).slice(700));
  expect(() => snapshots[701].push(parent)).toThrow(TypeError);
  expect(Object.isFrozen(snapshots[702])).toBe(true);
});
