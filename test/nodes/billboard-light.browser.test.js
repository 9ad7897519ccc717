import { describe, expect, test } from 'vitest';
import {
  BillboardLight,
  box,
  Mesh,
  Node,
  OrthographicCamera,
  plane,
  PointLight,
  sphere,
  StandardMaterial,
  Texture,
} from 'scengine-ts';
import { decode, lightAt, pixelsOf, project, sceneOf, sharedStage, viewFrom } from '../support/stage.js';

const stage = sharedStage({ width: 128 });
const LAMP = [1, 4, -10];
const EYE = [0, 2, 5];
/** Where the line from the eye to the lamp's mirror image meets the road. */
const SPOT = [1 / 3, 0, 0];

const wet = (options) => new StandardMaterial({ color: [0, 0, 0], roughness: 0.25, ...options });
const road = (options) => new Mesh(plane({ size: 60 }), wet(options));
const block = (position, scale) => new Mesh(box(), wet(), { position, scale });
const billboard = (options) => new BillboardLight({ position: LAMP, intensity: 20, radius: 0, ...options });
const point = (options) => new PointLight({ position: LAMP, intensity: 20, ...options });
const night = (nodes, from = EYE) =>
  viewFrom(sceneOf(nodes, { ambient: [0, 0, 0] }), from, SPOT, { antialias: false });

/** The centre of a picture's light, in pixels, and its brightest value. */
function glow({ data, width }) {
  let [x, y, sum, peak] = [0, 0, 0, 0];
  for (let i = 0; i < data.length / 4; i++) {
    const light = decode(data[4 * i]);
    [x, y, sum, peak] = [
      x + light ** 2 * (i % width),
      y + light ** 2 * Math.floor(i / width),
      sum + light ** 2,
      Math.max(peak, light),
    ];
  }
  return { x: x / sum, y: y / sum, peak };
}

async function expectLikePointLight(viewWith) {
  const [ours, theirs] = [
    glow(await stage.draw(viewWith(billboard))),
    glow(await stage.draw(viewWith(point))),
  ];
  expect(theirs.peak).toBeGreaterThan(0.02);
  expect(Math.hypot(ours.x - theirs.x, ours.y - theirs.y)).toBeLessThan(1);
  expect(ours.peak / theirs.peak).toBeCloseTo(1, 1);
  return ours;
}

describe("lies where a point light's highlight lies, as bright", () => {
  test.each([{}, { roughness: 0.5 }, { metallic: 1, color: [0.1, 0, 0] }])('on %j', (material) =>
    expectLikePointLight((lamp) => night([road(material), lamp()])),
  );

  test('from above, and with an orthographic camera', async () => {
    await expectLikePointLight((lamp) => night([road(), lamp({ position: [1 / 3, 4, 0] })], [1 / 3, 9, 0]));
    const camera = new OrthographicCamera({ position: [0, 20, 50], height: 8 }).lookAt([0, 0, 0]);
    await expectLikePointLight((lamp) => Object.assign(night([road(), lamp()]), { camera }));
  });

  test('bent by a normal map', async () => {
    const normalMap = new Texture(pixelsOf(1, [150, 120, 253, 255]));
    const flat = await expectLikePointLight((lamp) => night([road(), lamp()]));
    const bent = await expectLikePointLight((lamp) => night([road({ normalMap }), lamp()]));
    expect(Math.hypot(bent.x - flat.x, bent.y - flat.y)).toBeGreaterThan(8);
  });

  test.each([0.5, Math.PI / 2, 2.5])('on a track turned by %f, 10,000 km away', (angle) =>
    expectLikePointLight((lamp) => {
      const track = new Node({ position: [1e7, 0, 0] }).rotate([0, 0, 1], angle);
      const view = night([track]);
      for (const node of [road(), lamp(), view.camera]) track.add(node);
      return view;
    }),
  );

  test('on a banked track under an upright lamp, and in a plane that is given', async () => {
    await expectLikePointLight((lamp) => night([road().rotate([0, 0, 1], 0.35), lamp()]));
    const rotation = [1, 0, 0, 0];
    const given = { point: [5, 0, 5], normal: [0, -2, 0] };
    await expectLikePointLight((lamp) =>
      night([road(), lamp === point ? lamp() : lamp({ rotation, plane: given })]),
    );
  });
});

describe('finds the ground that shows it', () => {
  const near = (options) => new Mesh(plane({ size: 12 }), wet(options), { position: [0, 0, 1] });
  const far = (y, options) => new Mesh(plane({ size: 10 }), wet(options), { position: [0, y, -10] });

  test.each([
    ['with nothing under the lamp', () => [near()]],
    ['over a crest', () => [near(), far(-1).rotate([1, 0, 0], -0.2)]],
    ['before a climb', () => [near(), far(1.5).rotate([1, 0, 0], 0.3)]],
    ['beside a viaduct', () => [near(), far(-9, { roughness: 1 })]],
    ['with a puddle under the lamp', () => [near({ roughness: 0.4 }), far(0, { roughness: 0.05 })]],
    ['in a clear coat', () => [road({ roughness: 1, specular: 0, clearcoat: 1, clearcoatRoughness: 0.15 })]],
  ])('%s', (_, ground) => expectLikePointLight((lamp) => night([...ground(), lamp()])));

  test('on an arm that is turned', () =>
    expectLikePointLight((lamp) => night([road(), lamp().rotate([0, 0, 1], Math.PI / 2)])));

  test.each([
    ['comes on', (lamp) => (lamp.intensity = 0), (lamp) => (lamp.intensity = 20)],
    ['has its road shown', (_, mesh) => (mesh.visible = false), (_, mesh) => (mesh.visible = true)],
    [
      'has its road moved in',
      (_, mesh) => mesh.setPosition([500, 0, 0]),
      (_, mesh) => mesh.setPosition([0, 0, 0]),
    ],
    [
      'has its road made opaque',
      (_, mesh) => (mesh.material.opacity = 0.5),
      (_, mesh) => (mesh.material.opacity = 1),
    ],
  ])('when it %s', (_, before, after) =>
    expectLikePointLight((make) => {
      const [lamp, mesh] = [make(), road()];
      const view = night([mesh, lamp]);
      before(lamp, mesh);
      stage.engine.render(view);
      after(lamp, mesh);
      return view;
    }),
  );
});

test('stays on its spot of road when the camera only turns', async () => {
  const view = night([road(), billboard()]);
  const places = [SPOT, [0.45, 0, 0], [0.33, 0, 1]];
  const measure = async () => {
    const picture = await stage.draw(view);
    return places.map((place) => lightAt(view, picture, place));
  };
  stage.resize(256);
  const first = await measure();
  for (const [axis, angle] of [
    [[0, 1, 0], 0.3],
    [[0, 0, 1], 1],
    [[1, 0, 0], 0.15],
  ]) {
    view.camera.rotate(axis, angle);
    (await measure()).forEach((light, i) => expect(light / first[i]).toBeCloseTo(1, 1));
  }
});

test('is absent on dull texels', async () => {
  const specularMap = new Texture(pixelsOf(2, [0, 0, 0, 255], [255, 0, 0, 255]), { filter: 'nearest' });
  const view = night([road({ specularMap }).setPosition(SPOT), billboard()]);
  const picture = await stage.draw(view);
  expect(lightAt(view, picture, [0.2, 0, 0])).toBe(0);
  expect(lightAt(view, picture, [0.46, 0, 0])).toBeGreaterThan(0.1);
});

test.each([0.2, 3, 9])("stays when the camera drops below the lamp's support, %f m wide", async (width) => {
  for (const height of [6, 2, 0.7]) {
    const from = [0, height, 5];
    const spot = from.map((value, axis) =>
      axis === 1 ? 0 : value + ((LAMP[axis] - value) * height) / (height + 4),
    );
    // The lamp stands near the block's front edge, so that the block does not really shade the road.
    const support = block([1, 1.5, -10 - width / 2 + Math.min(width / 2, 1)], [width, 3, width]);
    const lights = [];
    for (const nodes of [[support], []]) {
      const view = night([road(), billboard(), ...nodes], from);
      lights.push(lightAt(view, await stage.draw(view), spot));
    }
    expect(lights[1]).toBeGreaterThan(0.05);
    expect(lights[0] / lights[1], `from ${height} m`).toBeCloseTo(1, 1);
  }
});

test('leaves road that is in sight when a wall stands between it and the lamp, but not for a bridge or a ship', async () => {
  const shown = async (nodes) => {
    const view = night([road(), billboard(), ...nodes]);
    const picture = await stage.draw(view);
    expect(project(view, picture, LAMP)[1]).toBeLessThan(0.1);
    return lightAt(view, picture, SPOT);
  };
  const clear = await shown([]);
  expect(await shown([block([0, 1.5, -4], [9, 3, 0.1])])).toBe(0);
  expect(await shown([block([0, 0.5, -1], [9, 1, 0.1]).rotate([0, 1, 0], 0.5)])).toBe(0);
  expect(await shown([block([0, 0.4, -4], [9, 0.8, 0.1])])).toBe(clear);
  expect(await shown([block([0, 1.9, -2], [9, 1, 0.1])])).toBe(clear);
  expect(await shown([block([0, 1.6, 2], [1, 0.5, 0.5])])).toBe(clear);
  // A thin rail only dims it, wherever the steps happen to meet it.
  for (let z = -1; z > -4; z -= 0.1)
    expect(await shown([block([0, -0.4 * z, z], [9, 0.06, 0.06])])).toBeGreaterThan(0.5 * clear);
});

test.each([
  ['a ship', () => [block([0, 0.8, -1], [2.4, 0.5, 4])]],
  ['a ship with wings', () => [block([0, 0.7, -1], [1, 0.5, 4]), block([0, 0.7, 0], [3.5, 0.1, 1.2])]],
  ['a ball', () => [new Mesh(sphere({ radius: 0.7 }), wet(), { position: [0.3, 0.9, -2] })]],
  ['a wall, right down to its foot', () => [block([0, 0.6, -2], [9, 1.2, 0.3]).rotate([0, 1, 0], 0.4)]],
])('is blocked by %s, where a ray to the lamp is', async (_, makeOccluders) => {
  stage.resize(256);
  const position = [1, 4, -14];
  const view = night([road(), billboard({ position, intensity: 120 })], [0, 2.2, 6]);
  const clear = await stage.draw(view);
  for (const occluder of makeOccluders()) view.scene.add(occluder).material.specular = 0;
  const picture = await stage.draw(view);
  const isBlockedAt = (x, y) => {
    const hit = view.pick((x + 0.5) / 256, (y + 0.5) / 256);
    if (!hit || hit.point[1] > 1e-4) return true;
    const from = [hit.point[0], 1e-3, hit.point[2]];
    return !!view.scene.raycast(
      from,
      position.map((value, axis) => value - from[axis]),
    );
  };
  let [blocked, wrong] = [0, 0];
  for (let y = 0; y < 256; y++) {
    for (let x = 0; x < 256; x++) {
      if (clear.rgba(x, y)[0] < 60) continue;
      // Either answer will do within three pixels of an edge.
      const around = [
        [0, 0],
        [-3, -3],
        [3, -3],
        [-3, 3],
        [3, 3],
      ].map(([dx, dy]) => isBlockedAt(x + dx, y + dy));
      if (around.includes(!around[0])) continue;
      if (around[0]) blocked++;
      if (around[0] !== picture.rgba(x, y)[0] < 10) wrong++;
    }
  }
  expect(blocked).toBeGreaterThan(500);
  expect(wrong / blocked).toBeLessThan(0.02);
});

test('follows a lamp that moves, a ground that moves, and one that comes later', async () => {
  const [lamp, ground] = [billboard({ position: [90, 9, 0] }), road()];
  const view = night([lamp]);
  const expectAtSpot = async (spot) =>
    expect(lightAt(view, await stage.draw(view), spot)).toBeGreaterThan(0.1);
  stage.engine.render(view);
  lamp.setPosition(LAMP);
  stage.engine.render(view);
  view.scene.add(ground);
  await expectAtSpot(SPOT);
  lamp.setPosition([-5, 4, -10]);
  await expectAtSpot([-5 / 3, 0, 0]);
  ground.setPosition([0, 1, 0]);
  await expectAtSpot([-5 / 4, 1, 5 / 4]);
});

test('500 take one draw, and nothing is compiled after prepare', async () => {
  const lamps = Array.from({ length: 500 }, (_, i) =>
    billboard({ position: [(i % 20) - 10, 4, -i / 20], intensity: 1 }),
  );
  const view = night([road(), ...lamps]);
  await stage.engine.prepare(view);
  const links = stage.countCalls('linkProgram');
  stage.engine.render(view);
  stage.engine.render(view);
  // The road three times, the billboards, adding them, and tone mapping.
  expect([stage.engine.stats.drawCalls, stage.engine.stats.uploadedBytes, links.count]).toEqual([6, 0, 0]);
});
