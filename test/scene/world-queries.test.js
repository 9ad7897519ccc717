import { quat } from 'gl-matrix';
import { expect, test } from 'vitest';
import {
  Framebuffer,
  Mesh,
  Node,
  OrthographicCamera,
  PerspectiveCamera,
  quad,
  Scene,
  UnlitMaterial,
  View,
} from 'scengine-ts';
import { expectNear } from '../loaders/support.js';
import { seededRandom } from '../support/random.js';

test("getWorldRotation is the product of the ancestors' rotations, whatever their scales", () => {
  const [a, b] = [quat.fromEuler([], 10, 50, 0), quat.fromEuler([], 70, 0, 20)];
  const child = new Node({ rotation: a, scale: [-1, 2, 0] }).add(new Node({ rotation: b }));
  const out = new Float64Array(4);
  expect(child.getWorldRotation(out)).toBe(out);
  expectNear(out, quat.multiply([], a, b));
});

test.each([PerspectiveCamera, OrthographicCamera])(
  'project undoes pick, and a hit has its UV (%#)',
  (Camera) => {
    const random = seededRandom(3);
    const scene = new Scene();
    scene.add(new Mesh(quad(), new UnlitMaterial(), { scale: [200, 100, 1] }));
    const camera = new Camera({ position: [1, 2, 8] }).lookAt([0, 0, 0]);
    const view = new View({
      scene,
      camera,
      viewport: [0.5, 0, 0.5, 1],
      framebuffer: new Framebuffer({ width: 300, height: 100 }),
    });
    for (let i = 0; i < 20; i++) {
      const [x, y] = [random(), random()];
      const { point, uv } = view.pick(x, y);
      const depth = ((1 - point[0]) * 1 + (2 - point[1]) * 2 + 64) / Math.sqrt(69);
      expectNear(view.project(point), [x, y, depth]);
      expectNear(uv, [0.5 + point[0] / 200, 0.5 - point[1] / 100]);
    }
    expect(view.project([2, 4, 16])[2]).toBeCloseTo(-Math.sqrt(69));
    expectNear(scene.sweepSphere([50, 25, 5], [0, 0, -1], 1).uv, [0.75, 0.25]);
  },
);

test('attach keeps a node where it is in the world', () => {
  const parent = new Node({ position: [1e7, 2, 3], rotation: [1, 2, 3, 4], scale: [-2, 2, 2] });
  const child = new Node({ position: [1e7, 0, 0], scale: 3 }).add(
    new Node({ position: [1, 1, 0], rotation: [0, 1, 0, 1] }),
  );
  const before = child.getWorldMatrix();
  expect(parent.attach(child).parent).toBe(parent);
  expectNear(child.getWorldMatrix(), before);
  expect(() => new Node({ scale: 0 }).attach(child)).toThrow('scale');
});
