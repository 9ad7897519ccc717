import { expect, test } from 'vitest';
import {
  DirectionalLight,
  Geometry,
  LOD,
  Mesh,
  sphere,
  StandardMaterial,
  Texture,
  torus,
  UnlitMaterial,
} from 'scengine-ts';
import { seededRandom } from '../support/random.js';
import { createStage, drawFor, sceneOf, sharedStage, viewFrom } from '../support/stage.js';

const SIZE = 160;
/** Where a globe's meridians meet, its whole texture lies within a few pixels. */
const AT_A_POLE = 6;
const stage = sharedStage({ width: SIZE });
const white = new UnlitMaterial();

/** A grid over the unit square, from a function of u and v that gives a position and a UV. */
function grid(cells, vertexAt) {
  const [positions, uvs, indices] = [[], [], []];
  for (let row = 0; row <= cells; row++) {
    for (let column = 0; column <= cells; column++) {
      const [x, y, z, u = 0, v = 0] = vertexAt(column / cells, row / cells);
      const here = positions.push(x, y, z) / 3 - 1;
      uvs.push(u, v);
      if (row > 0 && column > 0)
        indices.push(here, here - 1, here - cells - 2, here, here - cells - 2, here - cells - 1);
    }
  }
  return new Geometry({ positions, uvs, indices });
}

function rock() {
  const { positions, indices } = sphere({ radius: 1, segments: 160 });
  const swell = (at) =>
    1 +
    0.12 * Math.sin(7 * positions[at]) * Math.sin(9 * positions[at + 1]) +
    0.03 * Math.sin(31 * positions[at + 2]);
  return new Geometry({ positions: positions.map((value, i) => value * swell(i - (i % 3))), indices });
}

function checks() {
  const data = Uint8Array.from({ length: 4 * 64 * 64 }, (_, i) =>
    i % 4 === 3 || ((i >> 5) + (i >> 11)) % 2 ? 255 : 0,
  );
  return new Texture({ width: 64, height: 64, data });
}

/** The picture with and without levels, and the share of the triangles that is left. */
async function compare(view) {
  view.lodError = 1;
  const simplified = await stage.draw(view);
  const { triangles } = stage.engine.stats;
  view.lodError = 0;
  const whole = await stage.draw(view);
  return { simplified, whole, share: triangles / stage.engine.stats.triangles };
}

/** How many pixels of `a` are outside the range of values that `b` has within `reach` pixels of them. */
function strays(a, b, reach, tolerance = 40) {
  let count = 0;
  for (let row = reach; row < SIZE - reach; row++) {
    for (let column = reach; column < SIZE - reach; column++) {
      const near = [];
      for (let y = -reach; y <= reach; y++)
        for (let x = -reach; x <= reach; x++) near.push(b.data[4 * ((row + y) * SIZE + column + x)]);
      const value = a.data[4 * (row * SIZE + column)];
      if (value < Math.min(...near) - tolerance || value > Math.max(...near) + tolerance) count++;
    }
  }
  return count;
}

const wavy = (u, v) => [2 * u - 1, 2 * v - 1, 0.1 * Math.sin(9 * u) * Math.sin(7 * v)];

test.each([
  ['the outline of a rock', () => [rock(), white]],
  [
    'the outline of a torus',
    () => [torus({ radius: 0.9, tube: 0.2, segments: 256, tubeSegments: 48 }), white],
  ],
  [
    'the texture of a globe',
    () => [sphere({ radius: 1, segments: 160 }), new UnlitMaterial({ map: checks() })],
  ],
  [
    'a warped texture on a flat sheet',
    () => [
      grid(110, (u, v) => [
        2 * u - 1,
        2 * v - 1,
        0,
        u + 0.04 * Math.sin(14 * v),
        v + 0.04 * Math.sin(11 * u),
      ]),
      new UnlitMaterial({ map: checks() }),
    ],
  ],
  ['the shading of a rock', () => [rock(), new StandardMaterial({ roughness: 1 })]],
])('%s strays by about a pixel at most', async (_, make) => {
  const mesh = new Mesh(...make());
  const view = viewFrom(
    sceneOf([mesh, new DirectionalLight({ direction: [-1, -1, -1] })], { background: '#000' }),
    [0, 0, 3],
    [0, 0, 0],
  );
  await stage.engine.prepare(view);
  const random = seededRandom(3);
  for (const distance of [2.5, 4, 7, 12, 25]) {
    view.camera.setPosition([0, 0, distance]);
    mesh.rotate([random(), random(), 1], 0.3);
    const { simplified, whole, share } = await compare(view);
    expect(share, `triangles at ${distance} m`).toBeLessThan(distance > 10 ? 0.1 : 0.6);
    expect(
      strays(simplified, whole, 2) + strays(whole, simplified, 2),
      `at ${distance} m`,
    ).toBeLessThanOrEqual(mesh.material.map ? AT_A_POLE : 0);
    expect(strays(simplified, whole, 1), `at ${distance} m`).toBeLessThan(
      0.01 * whole.count(([red]) => red > 0) + (mesh.material.map ? AT_A_POLE : 1),
    );
  }
});

test('the tiles of a terrain do not crack, whatever their levels', async () => {
  const hills = (x, z) => 0.3 * Math.sin(1.3 * x) * Math.sin(1.7 * z) + 0.05 * Math.sin(7 * x + 5 * z);
  const tiles = Array.from({ length: 12 }, (_, i) => {
    const [left, front] = [4 * (i % 2) - 4, -4 * (i >> 1)];
    return new Mesh(
      grid(32, (u, v) => [left + 4 * u, hills(left + 4 * u, front - 4 * v), front - 4 * v]),
      white,
    );
  });
  const view = viewFrom(sceneOf(tiles, { background: '#000' }), [0, 14, 0], [0, 0, -9], { antialias: false });
  await stage.engine.prepare(view);
  const { simplified, whole, share } = await compare(view);
  expect(share).toBeLessThan(0.5);
  expect(strays(simplified, whole, 1)).toBe(0);
});

test('a crowd of small leaves does not thin out', async () => {
  const random = seededRandom(5);
  const positions = Array.from({ length: 21000 }, () => {
    const center = [0, 1, 2].map(() => 2 * random() - 1);
    return Array.from({ length: 9 }, (_, i) => center[i % 3] + 0.04 * (random() - 0.5));
  });
  const tree = new Mesh(
    new Geometry({ positions: positions.flat() }),
    new UnlitMaterial({ doubleSided: true }),
  );
  const view = viewFrom(sceneOf([tree], { background: '#000' }), [0, 0, 20], [0, 0, 0]);
  await stage.engine.prepare(view);
  const { simplified, whole } = await compare(view);
  const sum = ({ data }) => data.reduce((total, value, i) => total + (i % 4 === 0 ? value : 0), 0);
  expect(sum(simplified) / sum(whole)).toBeGreaterThan(0.85);
});

test('a simplified mesh does not shade itself', async () => {
  const sheet = new Mesh(grid(110, wavy), new StandardMaterial({ roughness: 1 }));
  const sun = new DirectionalLight({ direction: [0.1, 0, -1], intensity: 2 });
  const view = viewFrom(sceneOf([sheet, sun], { background: '#000' }), [0, 0, 9], [0, 0, 0]);
  await stage.engine.prepare(view);
  const unshadowed = await stage.draw(view);
  sun.shadows = true;
  expect((await stage.draw(view)).differences(unshadowed, 3)).toBe(0);
  expect(stage.engine.stats.triangles).toBeLessThan(2000);
});

test("a user's LOD, vertex function and edits are respected, and queries see the whole mesh", async () => {
  const geometry = rock();
  const mesh = new Mesh(geometry, white);
  const scene = sceneOf([mesh]);
  const view = viewFrom(scene, [0, 0, 30], [0, 0, 0]);
  const drawn = () => (stage.engine.render(view), stage.engine.stats.triangles);
  const hit = scene.raycast([0.3, 0.2, 30], [0, 0, -1]).distance;
  await stage.engine.prepare(view);
  expect(drawn()).toBeLessThan(1000);
  expect(scene.raycast([0.3, 0.2, 30], [0, 0, -1]).distance).toBe(hit);

  mesh.material = new UnlitMaterial({ vertex: 'void vertex(inout Vertex v) { v.position *= 0.9; }' });
  expect(drawn()).toBe(geometry.triangleCount);
  mesh.material = white;
  const lod = scene.add(new LOD({ levels: [{ node: mesh }] }));
  expect(drawn()).toBe(geometry.triangleCount);
  scene.add(mesh);
  scene.remove(lod);
  expect(drawn()).toBeLessThan(1000);

  geometry.update('positions', [0, 3, 0]);
  expect(drawn()).toBe(geometry.triangleCount);
  await stage.engine.prepare(view);
  expect(drawn()).toBeLessThan(2000);
});

test('without prepare, the levels arrive from a worker', async () => {
  const view = viewFrom(sceneOf([new Mesh(rock(), white)]), [0, 0, 30], [0, 0, 0]);
  const drawn = () => (stage.engine.render(view), stage.engine.stats.triangles);
  expect(drawn()).toBeGreaterThan(20000);
  await expect.poll(drawn, { timeout: 60_000 }).toBeLessThan(1000);
});

test.each([true, false])('close layers do not show through each other (prepared %s)', async (isPrepared) => {
  const red = new UnlitMaterial({ color: '#f00' });
  const hills = (width, lift) =>
    grid(120, (u, v) => {
      const [x, y] = [width * (2 * u - 1), 2 * v - 1];
      return [x, y, 0.05 * Math.sin(4 * x) * Math.cos(3 * y) + lift];
    });
  const pairs = [
    [sphere({ radius: 1, segments: 128 }), sphere({ radius: 1.005, segments: 96 })],
    [hills(1, 0), hills(0.2, 0.001)],
  ];
  for (const [lower, upper] of pairs) {
    const scene = sceneOf([new Mesh(lower, white), new Mesh(upper, red)], { background: '#000' });
    const view = viewFrom(scene, [0, 0, 4], [0, 0, 0], { antialias: false });
    // A scene of its own makes the levels, so that only the layers are left to be found in the frames.
    await stage.engine.prepare(isPrepared ? view : viewFrom(scene.clone(), [0, 0, 4], [0, 0, 0]));
    stage.engine.render(view);
    const simplified = await stage.draw(view);
    view.lodError = 0;
    const whole = await stage.draw(view);
    const isRed = ([r, g]) => r > 128 && g < 128;
    expect(whole.count(isRed)).toBeGreaterThan(500);
    expect(simplified.count(isRed)).toBeGreaterThan(0.99 * whole.count(isRed));
  }
});

test('levels that are made again after each edit do not pile up', async () => {
  const ball = sphere({ segments: 150 });
  const view = viewFrom(sceneOf([new Mesh(ball, white)]), [0, 0, 4], [0, 0, 0]);
  const own = createStage();
  const bytes = [];
  for (let round = 0; round < 10; round++) {
    ball.update('positions', [0, 0.5 + 1e-3 * round, 0], 0);
    await own.engine.prepare(view);
    drawFor(own, 2, view);
    bytes.push(own.engine.stats.memory.geometry);
  }
  expect(Math.max(...bytes)).toBeLessThan(2.5 * bytes[0]);
});
