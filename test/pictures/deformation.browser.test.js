import { describe, expect, test } from 'vitest';
import {
  box,
  DirectionalLight,
  Geometry,
  getWorldBounds,
  Mesh,
  Node,
  plane,
  quad,
  Skin,
  ssao,
  StandardMaterial,
  UnlitMaterial,
} from 'scengine-ts';
import { expectError } from '../support/errors.js';
import { expectLight, frontView, lightAt, sceneOf, sharedStage, viewFrom } from '../support/stage.js';

const stage = sharedStage({ width: 64 });
const matte = new StandardMaterial({ specular: 0 });
const translation = (x, y, z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];

/** A shape whose vertices go from joint 0 to joint 1 by `shareOf(position)`. */
function rigged({ positions, normals, indices, vertexCount }, shareOf, more) {
  const shares = Array.from({ length: vertexCount }, (_, i) => shareOf(positions.subarray(3 * i, 3 * i + 3)));
  const joints = shares.flatMap(() => [0, 1, 7, 7]);
  return new Geometry({
    positions,
    normals,
    indices,
    joints,
    weights: shares.flatMap((share) => [1 - share, share, 0, 0]),
    ...more,
  });
}

function puppet(geometry, material, inverseBindMatrices) {
  const root = new Node();
  const joints = [root.add(new Node()), root.add(new Node({ name: 'bone' }))];
  root.add(
    new Mesh(geometry, material, {
      name: 'body',
      position: [3, 4, 5],
      scale: 0.5,
      skin: new Skin({ joints, inverseBindMatrices }),
    }),
  );
  return root;
}

test("morphs, then skinning, give the picture of glTF's formulas, 10,000 km out too", async () => {
  const shape = plane({ size: 1, segments: 6 });
  const steps = [0, 1].map((target) =>
    shape.positions.map((_, i) => (i % 3 === 1 + target ? 0.3 * shape.positions[i - 1 - target] ** 2 : 0)),
  );
  const shareOf = ([x]) => x + 0.5;
  const geometry = rigged(shape, shareOf, { morphTargets: steps.map((positions) => ({ positions })) });
  const material = new UnlitMaterial({ doubleSided: true });
  const [angle, weights] = [0.9, [0.5, -2]];
  const posed = [];
  for (let i = 0; i < shape.positions.length; i += 3) {
    const [x, y, z] = [0, 1, 2].map(
      (axis) => shape.positions[i + axis] + weights[0] * steps[0][i + axis] + weights[1] * steps[1][i + axis],
    );
    // Joint 1 is bound at x = 0.2, and now stands at (0.3, 0.1, 0), turned about Z.
    const moved = [
      0.3 + Math.cos(angle) * (x - 0.2) - Math.sin(angle) * y,
      0.1 + Math.sin(angle) * (x - 0.2) + Math.cos(angle) * y,
      z,
    ];
    posed.push(
      ...[x, y, z].map((value, axis) => value + shareOf([shape.positions[i]]) * (moved[axis] - value)),
    );
  }
  const baked = new Mesh(new Geometry({ positions: posed, indices: shape.indices }), material);
  const expected = await stage.draw(viewFrom(sceneOf([baked]), [0.3, 1, 1], [0, 0, 0]));
  expect(expected.count(([red]) => red > 0)).toBeGreaterThan(500);

  for (const far of [0, 1e7]) {
    const root = puppet(geometry, material, [
      ...translation(0, 0, 0),
      ...translation(-0.2, 0, 0),
    ]).setPosition([0, 0, far]);
    root.find('bone').setPosition([0.3, 0.1, 0]).rotate([0, 0, 1], angle);
    root.find('body').morphWeights = weights;
    expect(
      (await stage.draw(viewFrom(sceneOf([root]), [0.3, 1, 1 + far], [0, 0, far]))).differences(expected),
    ).toBeLessThan(4);
    expect(getWorldBounds(root).size).toEqual(
      getWorldBounds(baked).size.map((value) => expect.closeTo(value, 4)),
    );
  }
});

test('normals turn with joints and follow morphs', async () => {
  const normals = Array(4).fill([0, 1, 0]).flat();
  const root = puppet(
    rigged(quad({ size: 2 }), () => 1, { morphTargets: [{ normals }] }),
    matte,
  );
  const view = frontView(sceneOf([root, new DirectionalLight()], { ambient: [0, 0, 0] }));
  root.find('bone').rotate([0, 1, 0], 1);
  expectLight((await stage.draw(view)).at(), Math.cos(1));
  root.find('body').morphWeights = [1];
  expectLight((await stage.draw(view)).at(), Math.cos(1) / Math.SQRT2);
});

describe('bounds follow the pose', () => {
  const cube = box();
  const lift = { positions: cube.positions.map((_, i) => (i % 3 === 0 ? 50 : 0)) };

  test.each([
    ['a bone', (root, x) => root.find('bone').setPosition([x, 0, 0])],
    ['a morph', (root, x) => (root.find('body').morphWeights = [x / 50])],
  ])('%s carries a box 50 m, with its shadow, its occlusion and what rays meet', async (_, carry) => {
    const root = puppet(
      rigged(cube, () => 1, { morphTargets: [lift] }),
      new StandardMaterial({ specular: 0, color: [0, 1, 0] }),
    );
    const sun = new DirectionalLight({ direction: [1, -1, 0], intensity: 1, shadows: true });
    const scene = sceneOf([root, sun, new Mesh(plane({ size: 200 }), matte, { position: [0, -0.5, 0] })]);
    const view = viewFrom(scene, [0, 2, 2], [0, 0, 0], { effects: [ssao()] });
    for (const x of [0, 50, 49]) {
      carry(root, x);
      view.camera.setPosition([x, 2, 2]);
      const picture = await stage.draw(view);
      const [open, shadowed, occluded] = [
        [-1.3, -0.5, -1.5],
        [1.2, -0.5, 0],
        [0, -0.5, 0.6],
      ].map(([dx, y, z]) => lightAt(view, picture, [x + dx, y, z]));
      expect([picture.at()[0], picture.at()[1] > 100]).toEqual([0, true]);
      expect(shadowed).toBeLessThan(0.31);
      expect(open - occluded).toBeGreaterThan(0.04);
      expect(scene.raycast([x, 5, 0], [0, -1, 0]).distance).toBeCloseTo(4.5, 4);
    }
  });
});

test('200 clones, each in its own pose, take one draw', async () => {
  stage.resize(200, 40);
  const model = puppet(
    rigged(quad({ size: 0.04 }), () => 1),
    new UnlitMaterial(),
  );
  const clones = Array.from({ length: 200 }, (_, i) => model.clone().setPosition([(i + 0.5) / 20 - 5, 0, 0]));
  clones.forEach((clone, i) => clone.find('bone').setPosition([0, 0.975 - (i % 40) / 20, 0]));
  const view = frontView(sceneOf(clones), { antialias: false });
  const picture = await stage.draw(view);
  expect([stage.engine.stats.drawCalls, picture.count(([red]) => red > 0)]).toEqual([2, 200]);
  clones.forEach((_, i) => expect(picture.rgba(i, i % 40)[0]).toBe(255));
  stage.engine.render(view);
  expect(stage.engine.stats.uploadedBytes).toBe(0);
});

test('a skin or weights that do not fit are refused', () => {
  const mesh = new Mesh(
    rigged(quad(), () => 1),
    matte,
    { name: 'arm' },
  );
  expectError(
    () => (mesh.skin = new Skin({ joints: [new Node()] })),
    'INVALID_ARGUMENT',
    '"arm"',
    'at least the 2',
  );
  expectError(() => (mesh.morphWeights = [1]), 'INVALID_ARGUMENT', 'morphWeights');
  expectError(() => new Skin({ joints: [mesh], inverseBindMatrices: [1, 0] }), 'INVALID_ARGUMENT', '16');
});
