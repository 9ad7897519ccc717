import { describe, expect, test } from 'vitest';
import {
  box,
  cone,
  DirectionalLight,
  Geometry,
  Mesh,
  Node,
  PerspectiveCamera,
  plane,
  PointLight,
  quad,
  sphere,
  StandardMaterial,
  UnlitMaterial,
  View,
} from 'scengine-ts';
import { sharedStage, expectLight, frontView, panel, sceneOf } from '../support/stage.js';

const stage = sharedStage();

const sun = () => new DirectionalLight({ direction: [-1, -2, -3] });

/** The geometry with its points and normals taken through a scale, and rewound if that mirrors. */
function baked({ positions, normals, indices }, scale) {
  return new Geometry({
    positions: positions.map((value, i) => value * scale[i % 3]),
    normals: normals.map((value, i) => value / scale[i % 3]),
    indices:
      scale[0] * scale[1] * scale[2] < 0 ? indices.map((_, i) => indices[i + 2 - 2 * (i % 3)]) : indices,
  });
}

function lopsided({ positions, indices }) {
  return new Geometry({
    positions: positions.map((value, i) => (i % 3 ? value : value + 0.4 * positions[i + 1])),
    indices,
  });
}

describe.each([
  ['a small geometry', lopsided(cone({ radius: 0.3, height: 0.9, segments: 5 }))],
  ['a large geometry', lopsided(sphere({ radius: 0.35 }))],
])('%s', (_, geometry) => {
  test('at x scale -1 beside one at +1 matches mirrored geometry', async () => {
    stage.resize(64);
    for (const doubleSided of [false, true]) {
      const material = new StandardMaterial({ doubleSided });
      const draw = (second) => {
        second.setPosition([0.5, 0, 0]);
        return stage.draw(
          frontView(sceneOf([sun(), new Mesh(geometry, material, { position: [-0.5, 0, 0] }), second])),
        );
      };
      const scaled = await draw(new Mesh(geometry, material, { scale: [-1, 1, 1] }));
      expect(scaled.differences(await draw(new Mesh(baked(geometry, [-1, 1, 1]), material)), 2)).toBe(0);
      expect(scaled.at(0.75)[0]).toBeGreaterThan(150);
    }
  });
});

test('normals are right under a scale that is not uniform', async () => {
  const normals = Array(4).fill([1, 0, 1]).flat();
  const { positions, indices } = quad({ size: 2 });
  const mesh = new Mesh(
    new Geometry({ positions, indices, normals }),
    new StandardMaterial({ specular: 0 }),
    { scale: [1, 1, 3] },
  );
  const picture = await stage.draw(
    frontView(sceneOf([mesh, new DirectionalLight()], { ambient: [0, 0, 0] })),
  );
  expectLight(picture.at(), 1 / Math.hypot(3, 1));
});

test('a mesh that was off screen is seen in the frame in which it comes, however far away', async () => {
  const mesh = panel({ color: [0, 1, 0] }, { position: [50, 0, 0] });
  const view = frontView(sceneOf([mesh, panel({}, { position: [-50, 0, 0] })]));
  expectLight((await stage.draw(view)).at(), 0);
  for (const x of [0, 3e5, -7e9]) {
    mesh.setPosition([x, 0, 0]);
    view.camera.setPosition([x, 0, 10]);
    expectLight((await stage.draw(view)).at(), [0, 1, 0]);
  }
});

test('meshes, lights, shadows and camera moved 10,000 km give the picture at the origin', async () => {
  stage.resize(96);
  const material = new StandardMaterial({ roughness: 0.3 });
  const draw = (offset) => {
    const at = (...point) => point.map((value, axis) => value + offset[axis]);
    const group = new Node({ position: at(0.3, 0, 0) }).rotate([0, 1, 0], 0.5);
    group.add(new Mesh(box({ size: 0.3 }), material, { position: [0.1, 0.013, 0] }));
    const ball = new Mesh(sphere({ radius: 0.2 }), material, { position: at(-0.2, 0.1, 0) });
    const glass = new Mesh(box({ size: 0.3 }), new UnlitMaterial({ opacity: 0.3 }), {
      position: at(0, 0, 0.3),
    });
    const floor = new Mesh(box({ size: [40, 0.1, 40] }), material, { position: at(0, -0.25, 0) });
    const lamp = new PointLight({ position: at(-0.6, 0.5, 0.2), intensity: 0.5, shadows: true });
    const scene = sceneOf(
      [group, ball, glass, floor, lamp, Object.assign(sun(), { shadows: true }).setPosition(offset)],
      {
        fog: { color: '#48c', density: 0.2 },
      },
    );
    const camera = new PerspectiveCamera({ position: at(0.2, 0.4, 1.1) }).lookAt(at(0, 0, 0));
    return stage.draw(new View({ scene, camera }));
  };
  const home = await draw([0, 0, 0]);
  expect(home.count(([red]) => red > 0)).toBeGreaterThan(1500);
  // The second offset puts the meshes on both sides of a cell's edge. A few edge samples may round the other way.
  for (const offset of [
    [1e7, -1e7, 1e7],
    [1e7 + 128, 128, -1e7],
  ]) {
    expect((await draw(offset)).differences(home, 2)).toBeLessThan(10);
  }
});

test('walls 1 m apart and 2 km away do not fight, whichever is drawn first', async () => {
  stage.resize(64);
  const camera = new PerspectiveCamera({ near: 0.1 });
  // Which sides are drawn puts the two in different draws, and so fixes their order.
  for (const nearFirst of [true, false]) {
    const wall = (color, distance, doubleSided) =>
      new Mesh(quad({ size: 9000 }), new UnlitMaterial({ color, doubleSided }), {
        position: [0, 0, -distance],
      }).rotate([1, 2, 0], 0.2);
    const scene = sceneOf([wall([0, 1, 0], 2000, nearFirst), wall([1, 0, 0], 2001, !nearFirst)]);
    const picture = await stage.draw(new View({ scene, camera, toneMapping: 'none' }));
    expect(picture.count(([red, green]) => red === 0 && green === 255)).toBe(64 * 64);
  }
});

test('ground and glass that run from the eye to the horizon have no seam', async () => {
  stage.resize(64, 256);
  const sheet = (options, y) =>
    new Mesh(plane({ size: 9000 }), new UnlitMaterial(options), { position: [0, y, 0] });
  const scene = sceneOf([sheet({ color: [0, 1, 0] }, -12), sheet({ color: [1, 0, 0], opacity: 0.5 }, -10)]);
  const camera = new PerspectiveCamera({ fov: 0.5 }).lookAt([0, -0.3, -1]).rotate([0, 0, 1], 0.05);
  const picture = await stage.draw(new View({ scene, camera, toneMapping: 'none' }));
  expect(picture.count(([red, green]) => Math.abs(red - 187.5) < 2 && Math.abs(green - 187.5) < 2)).toBe(
    64 * 256,
  );
});

test.each([
  [[0, 5, 5], 20],
  [[0, 2, 4], 10],
])(
  "from %j, ground with corners in the eye's own plane is drawn as a larger one is",
  async (position, size) => {
    stage.resize(64);
    const surface = 'void surface(inout Surface s) { s.color = 0.5 + 0.03 * s.position; }';
    const camera = new PerspectiveCamera({ position, fov: 0.4 }).lookAt([0, 0, 0]);
    const draw = (side) => {
      const scene = sceneOf([
        new Mesh(plane({ size: side }), new UnlitMaterial({ surface })),
        new Mesh(box(), new UnlitMaterial()),
      ]);
      return stage.draw(new View({ scene, camera }));
    };
    expect((await draw(size)).differences(await draw(size + 1), 2)).toBeLessThan(20);
  },
);
