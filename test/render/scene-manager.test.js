import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  box,
  Mesh,
  Node,
  OrthographicCamera,
  PerspectiveCamera,
  Scene,
  UnlitMaterial,
  View,
} from 'scengine-ts';
import { SceneManager } from '../../engine/render/view/scene-manager.js';
import { expectError } from '../support/errors.js';

const geometry = box({ size: 0.1 });
const opaque = new UnlitMaterial();
const glass = new UnlitMaterial({ opacity: 0.5 });

function managerOf(maxSaves = 8, draw = () => {}) {
  return new SceneManager({ measureCanvas: () => ({ width: 200, height: 100 }), draw }, maxSaves);
}

describe('save and restore', () => {
  const coordinate = fc.integer({ min: -8, max: 8 });
  const step = fc.oneof(
    fc.tuple(fc.constant('update'), fc.nat(2), coordinate),
    fc.tuple(fc.constantFrom('save', 'save', 'restore')),
    fc.tuple(fc.constantFrom('add', 'remove', 'move'), fc.nat(99), coordinate),
  );

  test('any sequence gives back each selection, in its order, less what was removed', () => {
    const property = fc.property(fc.array(step, { maxLength: 80, size: 'max' }), (steps) => {
      const manager = managerOf(3);
      const scene = new Scene();
      let made = 0;
      const add = (x) =>
        scene.add(
          new Mesh(geometry, made % 3 ? glass : opaque, {
            name: `${made}`,
            position: [x, 0, (made++ * 7) % 5],
          }),
        );
      for (let x = -8; x <= 8; x++) add(x);
      const views = [0, 1, 2].map(() => new View({ scene, camera: new OrthographicCamera({ height: 2.5 }) }));
      const stack = [];
      let current = null;

      for (const [action, pick, x] of steps) {
        const mesh = scene.children[pick % scene.children.length];
        if (action === 'add') add(x);
        if (action === 'remove' && mesh) scene.remove(mesh);
        if (action === 'move') mesh?.setPosition([x, 0, -x]);
        if (action === 'update') {
          views[pick].camera.setPosition([x, 0, 20]);
          manager.update(views[pick]);
          const seen = scene.children.filter(({ position }) => Math.abs(position[0] - x) < 2.5);
          current = {
            view: views[pick],
            seen,
            order: seen.filter((m) => m.material === glass).sort((a, b) => a.position[2] - b.position[2]),
          };
        }
        if (action === 'save' && stack.length === 3)
          expectError(() => manager.save(), 'SAVE_OVERFLOW', 'maxSaves');
        else if (action === 'save') stack.push((manager.save(), current));
        if (action === 'restore' && stack.length === 0) expectError(() => manager.restore(), 'NOTHING_SAVED');
        else if (action === 'restore') current = (manager.restore(), stack.pop());

        expect(manager.depth).toBe(stack.length);
        expect(manager.state?.view).toBe(current?.view);
        if (!current) continue;
        const names = (meshes) => meshes.filter(({ parent }) => parent).map(({ name }) => name);
        const selected = manager.state.meshes().map(({ name }) => name);
        expect([...selected].sort()).toEqual(names(current.seen).sort());
        expect(selected.slice(selected.length - names(current.order).length)).toEqual(names(current.order));
      }
    });
    fc.assert(property, { seed: 5, numRuns: 60 });
  });

  test("the engine's own nesting does not count, and closes what a callback leaves open", () => {
    const view = new View({ scene: new Scene(), camera: new PerspectiveCamera() });
    const manager = managerOf(1, () => {
      expectError(() => manager.restore(), 'NOTHING_SAVED');
      manager.save();
      throw new Error('from a callback');
    });
    expectError(() => manager.render(), 'NO_RENDER_STATE');
    const state = manager.update(view);
    expect(() => manager._nest(view, () => manager.render())).toThrow('from a callback');
    expect([manager.depth, manager.state]).toEqual([0, state]);
  });
});

describe('update', () => {
  test('selects by frustum, inherited visibility and own layers', () => {
    const scene = new Scene();
    const add = (parent, name, options) =>
      parent.add(new Mesh(geometry, opaque, { name, position: [0, 0, -5], ...options }));
    const group = scene.add(new Node({ visible: false }));
    add(group, 'hidden');
    add(add(scene, 'other layer', { layers: 2 }), 'its child');
    add(scene, 'wide', { position: [5.5, 0, -5] });
    add(scene, 'high', { position: [0, 5.5, -5] });
    add(scene, 'behind', { position: [0, 0, 5] });
    add(scene, 'far', { position: [0, 0, -1e9] });
    const view = new View({ scene, camera: new PerspectiveCamera(), layers: ~2 });
    const names = () =>
      managerOf()
        .update(view)
        .meshes()
        .map(({ name }) => name)
        .sort();
    expect(names()).toEqual(['far', 'its child', 'wide']);
    group.visible = true;
    view.camera.far = 100;
    view.viewport = [0, 0, 0.5, 1];
    expect(names()).toEqual(['hidden', 'its child']);
  });

  test('orders by full depth where float32 would tie', () => {
    const scene = new Scene();
    const meshes = [3, 1, 2, 0].map((step) =>
      scene.add(new Mesh(geometry, glass, { position: [0, 0, -1e7 - step / 100] })),
    );
    const selected = managerOf()
      .update(new View({ scene, camera: new PerspectiveCamera() }))
      .meshes();
    expect(selected.map((mesh) => meshes.indexOf(mesh))).toEqual([0, 2, 1, 3]);
  });

  test('follows bounds that a geometry update or padding has changed', () => {
    const scene = new Scene();
    const mesh = scene.add(new Mesh(box(), new UnlitMaterial(), { position: [0, 0, 5] }));
    const count = () =>
      managerOf()
        .update(new View({ scene, camera: new PerspectiveCamera() }))
        .meshes().length;
    expect(count()).toBe(0);
    mesh.material.boundsPadding = 6;
    expect(count()).toBe(1);
    mesh.material.boundsPadding = 0;
    expect(count()).toBe(0);
    mesh.geometry.update('positions', [0, 0, -10]);
    expect(count()).toBe(1);
  });
});

describe('pick', () => {
  test.each([
    ['perspective', new PerspectiveCamera({ fov: Math.PI / 2 }), Math.hypot(5, 2.5, 5)],
    ['orthographic', new OrthographicCamera({ height: 10 }), 5],
  ])('finds what lies under a point, from the top left, with a %s camera', (_, camera, distance) => {
    const scene = new Scene();
    const mesh = scene.add(new Mesh(box(), opaque, { position: [5, 2.5, -5.5] }));
    const view = new View({ scene, camera });
    managerOf().update(view);
    const hit = view.pick(0.75, 0.25);
    expect(hit.mesh).toBe(mesh);
    expect(hit.distance).toBeCloseTo(distance, 9);
    expect([...hit.point]).toEqual([5, 2.5, -5].map((value) => expect.closeTo(value, 9)));
    expect(view.pick(0.75, 0.75)).toBeNull();
    camera.far = 4;
    expect(view.pick(0.75, 0.25)).toBeNull();
  });
});
