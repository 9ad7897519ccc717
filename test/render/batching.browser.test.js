import { describe, expect, test } from 'vitest';
import {
  box,
  cone,
  DirectionalLight,
  Filter,
  Framebuffer,
  icosphere,
  Mesh,
  plane,
  PointLight,
  quad,
  sphere,
  StandardMaterial,
  UnlitMaterial,
} from 'scengine-ts';
import { seededRandom, shuffled } from '../support/random.js';
import { createStage, expectLight, frontView, sceneOf } from '../support/stage.js';

function crowd(count, geometries, materials) {
  const random = seededRandom(count);
  const pick = (items) => items[Math.floor(random() * items.length)];
  return Array.from({ length: count }, () => {
    const position = [0, 0, 0].map(() => 1.8 * random() - 0.9);
    return new Mesh(pick(geometries), pick(materials), { position, scale: 0.02 });
  });
}

const palette = (count, options) =>
  Array.from({ length: count }, (_, i) => new StandardMaterial({ color: [i / count, 1, 0], ...options }));

describe('draws', () => {
  test('9,000 meshes of 3 geometries and 5 materials take a few, and a still frame uploads nothing', async () => {
    const stage = createStage();
    const geometries = [box(), cone({ segments: 8 }), icosphere({ detail: 1 })];
    const meshes = crowd(9000, geometries, palette(5));
    const view = frontView(sceneOf([...meshes, new DirectionalLight()]));
    const calls = ['drawArrays', 'drawArraysInstanced', 'drawElementsInstanced'].map(stage.countCalls);
    stage.engine.render(view);
    const triangles = meshes.reduce((sum, { geometry }) => sum + geometry.triangleCount, 0);
    expect(stage.engine.stats).toMatchObject({ visible: 9000, triangles, drawCalls: 4 });
    expect(calls.reduce((sum, { count }) => sum + count, 0)).toBe(4);

    view.layers = 1;
    for (const mesh of meshes.slice(100)) mesh.layers = 2;
    stage.engine.render(view);
    const uploads = stage.countCalls('texSubImage2D');
    view.camera.translate([0, 0, 1]);
    stage.engine.render(view);
    expect([stage.engine.stats.uploadedBytes, uploads.count]).toEqual([0, 0]);

    meshes[4000].rotate([0, 1, 0], 1);
    meshes[8000].rotate([0, 1, 0], 1);
    stage.engine.render(view);
    expect(stage.engine.stats.uploadedBytes).toBe(2 * 16 * 64);
  });

  test('changes all over a scene take one upload and one draw for each table, and reach every mesh', async () => {
    const stage = createStage({ width: 64 });
    const [tile, material] = [quad({ size: 1 / 32 }), new UnlitMaterial()];
    const cellOf = (i) => [((i % 64) - 31.5) / 32, (31.5 - Math.floor(i / 64)) / 32, 0];
    const options = (i) => ({ position: cellOf(i), tint: [0, 0, 1] });
    const meshes = Array.from({ length: 64 * 64 }, (_, i) => new Mesh(tile, material, options(i)));
    const view = frontView(sceneOf(meshes), { antialias: false });
    stage.engine.render(view);
    const stillDraws = stage.engine.stats.drawCalls;

    // The last of them lies in a block that is not full.
    const isChanged = (i) => i % 195 === 0;
    meshes.forEach((mesh, i) => {
      if (isChanged(i)) mesh.setScale(i % 2).tint = [1, 0, 0];
    });
    const uploads = stage.countCalls('texSubImage2D');
    const picture = await stage.draw(view);
    expect([uploads.count, stage.engine.stats.drawCalls]).toEqual([2, stillDraws + 2]);
    meshes.forEach((_, i) => {
      const color = isChanged(i) ? [255 * (i % 2), 0, 0] : [0, 0, 255];
      expect(picture.rgba(i % 64, Math.floor(i / 64)).slice(0, 3), `mesh ${i}`).toEqual(color);
    });
  });

  test.each([
    ['small shapes in depth order', [box(), cone({ segments: 6 })], palette(5, { opacity: 0.5 })],
    [
      'a geometry and a material each',
      Array.from({ length: 300 }, (_, i) => box({ size: 1 + i / 300 })),
      palette(300),
    ],
  ])('%s share one', (_, geometries, materials) => {
    const stage = createStage();
    stage.engine.render(frontView(sceneOf(crowd(1000, geometries, materials))));
    expect(stage.engine.stats.drawCalls).toBe(2);
  });

  test('materials that differ only in numeric uniforms share one, and keep their values', async () => {
    const stage = createStage();
    const surface = 'uniform float shade; void surface(inout Surface s) { s.color = vec3(shade); }';
    const geometry = sphere({ radius: 0.25 });
    const meshes = [0, 1, 2, 3].map(
      (i) =>
        new Mesh(geometry, new UnlitMaterial({ surface, uniforms: { shade: i / 4 } }), {
          position: [i / 2 - 0.75, 0, 0],
        }),
    );
    const picture = await stage.draw(frontView(sceneOf(meshes)));
    meshes.forEach((_, i) => expectLight(picture.at(i / 4 + 0.125), i / 4));
    expect(stage.engine.stats.drawCalls).toBe(2);
  });
});

test('3,000 geometries, and 3,000 sorted panes of several shapes, take a few draws and no multi-draw', () => {
  const stage = createStage();
  const extensions = stage.countCalls('getExtension');
  const shapes = Array.from({ length: 3000 }, (_, i) =>
    i % 2 ? box({ size: 1 + i / 3000 }) : cone({ segments: 5 }),
  );
  for (const opacity of [1, 0.5]) {
    stage.engine.render(frontView(sceneOf(crowd(3000, shapes, [new UnlitMaterial({ opacity })]))));
    expect(stage.engine.stats.visible).toBe(3000);
    expect(stage.engine.stats.drawCalls).toBeLessThanOrEqual(4);
  }
  expect(extensions.count).toBe(0);
});

test("a game's first lamp links no program, and lights the scene", async () => {
  const stage = createStage();
  const scene = sceneOf([new Mesh(quad({ size: 2 }), new StandardMaterial({ specular: 0 }))], {
    ambient: [0.2, 0.2, 0.2],
  });
  const view = frontView(scene);
  expectLight((await stage.draw(view)).at(), 0.2);
  const links = stage.countCalls('linkProgram');
  scene.add(new PointLight({ position: [0, 0, 4], intensity: 8 * Math.PI }));
  expectLight((await stage.draw(view)).at(), 0.7, 2);
  expect(links.count).toBe(0);
});

test('the last filter draws straight into its viewport, unless it depends on where it draws', async () => {
  const stage = createStage();
  const draw = async (source) => {
    const view = frontView(sceneOf([]), { viewport: [0.5, 0, 0.5, 0.5], effects: [new Filter({ source })] });
    return { picture: await stage.draw(view), draws: stage.engine.stats.drawCalls };
  };
  const direct = await draw('vec4 pixel(vec2 uv) { return vec4(uv, 0, 0.5); }');
  const copied = await draw('vec4 pixel(vec2 uv) { return vec4(gl_FragCoord.xy / view.size, 0, 0.5); }');
  expect([direct.draws, copied.draws]).toEqual([2, 3]);
  expect(direct.picture.differences(copied.picture)).toBe(0);
  expect(direct.picture.rgba(16, 15)).toEqual([8, 247, 0, 255]);
});

test('an update of part of a geometry uploads that part', async () => {
  const stage = createStage();
  const geometry = plane({ size: 2, segments: 32 });
  const view = frontView(sceneOf([new Mesh(geometry, new UnlitMaterial()).rotate([1, 0, 0], Math.PI / 2)]));
  stage.engine.render(view);
  geometry.update('uvs', [0, 0, 1, 1], 100);
  stage.engine.render(view);
  expect(stage.engine.stats.uploadedBytes).toBe(16);
  geometry.update('indices', new Uint16Array(geometry.indices.length / 2));
  expect((await stage.draw(view)).count(([red]) => red > 0)).toBe(16 * 32);
});

test("showing a framebuffer makes no GL object in a steady frame, and follows the framebuffer's size", async () => {
  const stage = createStage();
  const framebuffer = new Framebuffer({ width: 8, height: 8 });
  const source = frontView(sceneOf([], { background: [1, 0, 0] }), { framebuffer });
  const shown = frontView(
    sceneOf([new Mesh(quad({ size: 2 }), new UnlitMaterial({ map: framebuffer.texture }))]),
  );
  stage.engine.render(source, shown);
  const made = ['createFramebuffer', 'createTexture'].map(stage.countCalls);
  stage.engine.render(source, shown);
  expect(made.map(({ count }) => count)).toEqual([0, 0]);

  framebuffer.width = 16;
  source.scene.background = [0, 1, 0];
  expectLight((await stage.draw(source, shown)).at(), [0, 1, 0]);
});

test('after any run of edits, two engines that skip frames both draw what a fresh copy of the scene gives', async () => {
  const stages = [createStage({ width: 48 }), createStage({ width: 48 })];
  const random = seededRandom(11);
  const pick = (items) => shuffled(items, random)[0];
  const geometries = [quad(), box(), sphere({ segments: 12 })];
  const materials = [0, 1, 2, 3].map((i) => new UnlitMaterial({ color: [i / 4, 1 - i / 4, 0.5] }));
  const scene = sceneOf([]);
  const anywhere = () => [0, 0, 0].map(() => 2 * random() - 1);
  const edits = [
    () => scene.add(new Mesh(pick(geometries), pick(materials), { position: anywhere(), scale: 0.3 })),
    () => crowd(200, geometries.slice(0, 2), materials).forEach((mesh) => scene.add(mesh)),
    (mesh) => scene.remove(mesh),
    (mesh) => mesh.setPosition(anywhere()).setScale([-0.4, 0.3, 0.2]),
    (mesh) => (mesh.visible = !mesh.visible),
    (mesh) => (mesh.tint = anywhere().map(Math.abs)),
    (mesh) => (mesh.geometry = pick(geometries)),
    (mesh) => (mesh.material = new UnlitMaterial({ color: anywhere().map(Math.abs) })),
    () => (pick(materials).opacity = pick([1, 0.5])),
    () => pick(geometries).update('positions', anywhere()),
  ];
  edits[0]();
  const view = frontView(scene);
  for (let round = 0; round < 4; round++) {
    for (let step = 0; step < 25; step++) {
      pick(edits)(pick(scene.children) ?? edits[0]());
      const stage = pick(stages);
      stage.time += 0.5;
      if (random() < 0.5) stage.engine.render(view);
    }
    for (const stage of stages) {
      expect((await stage.draw(view)).differences(await stage.draw(frontView(scene.clone())))).toBe(0);
    }
  }
});
