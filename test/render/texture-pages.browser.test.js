import { expect, test } from 'vitest';
import {
  explainBatches,
  Geometry,
  loadTexture,
  Mesh,
  plane,
  quad,
  StandardMaterial,
  Texture,
  UnlitMaterial,
} from 'scengine-ts';
import { createStage, drawFor, expectColor, frontView, panel, sceneOf } from '../support/stage.js';

function solid(size, color) {
  return {
    width: size,
    height: size,
    data: Uint8Array.from({ length: 4 * size * size }, (_, i) => [...color, 255][i % 4]),
  };
}

const colorOf = (i) => [(37 * i) % 256, (91 * i) % 256, (53 * i + 20) % 256];

/** A flat square of its own, facing +Z, with too many triangles to be vertex-pulled. */
function sheet() {
  const { positions, uvs, indices } = plane({ size: 1, segments: 6 });
  return new Geometry({
    positions: positions.map((_, i) => [positions[i], -positions[i + 1], 0][i % 3]),
    uvs,
    indices,
  });
}

/** Meshes in a square of cells that fills a front view. */
function tiled(count, make) {
  const side = Math.ceil(Math.sqrt(count));
  const centerOf = (i) => [((i % side) + 0.5) / side, (Math.floor(i / side) + 0.5) / side];
  const meshes = Array.from({ length: count }, (_, i) =>
    make(i)
      .setPosition([2 * centerOf(i)[0] - 1, 1 - 2 * centerOf(i)[1], 0])
      .setScale(2 / side),
  );
  return { meshes, centerOf, view: frontView(sceneOf(meshes, { background: '#000' })) };
}

async function pngOf(size, color) {
  const canvas = new OffscreenCanvas(size, size);
  Object.assign(canvas.getContext('2d'), { fillStyle: color }).fillRect(0, 0, size, size);
  const blob = await canvas.convertToBlob();
  return (name) => loadTexture(name, { fetch: () => new Response(blob) });
}

test('500 geometries under 200 textures of four sizes take a draw for each size, and each shows its own', async () => {
  const stage = createStage({ width: 138 });
  const materials = Array.from(
    { length: 200 },
    (_, i) => new UnlitMaterial({ map: new Texture(solid(4 << (i % 4), colorOf(i))) }),
  );
  const { view, centerOf } = tiled(500, (i) => new Mesh(sheet(), materials[i % 200]));
  const picture = await stage.draw(view);
  for (let i = 0; i < 500; i++) expectColor(picture.at(...centerOf(i)), colorOf(i % 200));
  const hasMultiDraw = !!stage.gl.getExtension('WEBGL_multi_draw');
  expect(stage.engine.stats.drawCalls).toBe(1 + (hasMultiDraw ? 4 : 500));
  expect(explainBatches(stage.engine)).toContainEqual(
    expect.objectContaining({ cause: 'texture size or sampling', draws: 3 }),
  );
});

test("every slot reads its own layer, and a cut-out's second map too", async () => {
  const stage = createStage();
  const { view, centerOf } = tiled(4, (i) => {
    const [map, emissiveMap] = [[0, 0, 0], colorOf(i + 1)].map((color) => new Texture(solid(4, color)));
    return new Mesh(
      quad(),
      new StandardMaterial({ map, emissiveMap, emissive: '#fff', specular: 0, alphaCutoff: 0.5 }),
    );
  });
  const picture = await stage.draw(view);
  for (let i = 0; i < 4; i++) expectColor(picture.at(...centerOf(i)), colorOf(i + 1));
});

test('pages grow and shrink as textures come and go, and keep their pictures', async () => {
  const stage = createStage({ width: 48 });
  const { view, meshes, centerOf } = tiled(
    36,
    (i) =>
      new Mesh(quad(), new UnlitMaterial({ map: new Texture(solid(64, colorOf(i))) }), { visible: false }),
  );
  for (const mesh of meshes) {
    mesh.visible = true;
    stage.engine.render(view);
  }
  const layerBytes = (4 / 3) * 4 * 64 * 64;
  expect(stage.engine.stats.drawCalls).toBe(2);
  expect(stage.engine.stats.memory.textures).toBeLessThan(1.5 * 36 * layerBytes);
  const kept = meshes.filter((mesh, i) => i % 5 === 3 || !view.scene.remove(mesh));
  drawFor(stage, 5, view);
  const picture = await stage.draw(view);
  for (const i of kept.map((mesh) => meshes.indexOf(mesh)))
    expectColor(picture.at(...centerOf(i)), colorOf(i));
  expect(stage.engine.stats.memory.textures).toBeCloseTo(kept.length * layerBytes, -1);
});

test('a texture that changes leaves its page, and the statistics name it', async () => {
  const stage = createStage();
  const maps = [1, 2, 3, 4].map((i) => new Texture(solid(8, colorOf(i)), { name: `map ${i}` }));
  const { view, centerOf } = tiled(4, (i) => new Mesh(quad(), new UnlitMaterial({ map: maps[i] })));
  stage.engine.render(view);
  maps[1].source.data.fill(255);
  maps[1].update();
  maps[2].source = solid(16, [9, 99, 199]);
  const picture = await stage.draw(view);
  [colorOf(1), [255, 255, 255], [9, 99, 199], colorOf(4)].forEach((color, i) =>
    expectColor(picture.at(...centerOf(i)), color),
  );
  const [{ cause, draws, names }] = explainBatches(stage.engine);
  expect([cause, draws]).toEqual(['changing texture', 2]);
  expect(names.join()).toContain('map 2');
});

test('files of the same bytes are decoded and held once, and are still edited apart', async () => {
  const stage = createStage();
  const load = await pngOf(128, '#c84');
  const maps = [...(await Promise.all(['a.png', 'b.png', 'c.png'].map(load))), await load('d.png')];
  expect(new Set(maps.map(({ source }) => source)).size).toBe(1);
  const { view, centerOf } = tiled(4, (i) => new Mesh(quad(), new UnlitMaterial({ map: maps[i] })));
  stage.engine.render(view);
  expect(stage.engine.stats.memory.textures).toBeCloseTo((4 / 3) * 4 * 128 * 128, -1);

  maps[0].source = solid(2, [0, 0, 255]);
  maps[1].source.close();
  maps[1].wrap = 'clamp';
  drawFor(stage, 5, view);
  const picture = await stage.draw(view);
  for (let i = 0; i < 4; i++) expectColor(picture.at(...centerOf(i)), i === 0 ? [0, 0, 255] : [204, 136, 68]);
  expect((await load('e.png')).source.width).toBe(128);
  expect((await (await pngOf(128, '#c85'))('f.png')).source).not.toBe(maps[2].source);
});

test("writing to one load's pixels leaves another's alone", async () => {
  const stage = createStage();
  const file = Uint8Array.of(0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 30, 20, 10);
  const [a, b] = await Promise.all(
    [0, 1].map(() => loadTexture('a.tga', { fetch: () => new Response(file) })),
  );
  a.source.data.fill(255);
  expectColor((await stage.draw(frontView(sceneOf([panel({ map: a.update() })])))).at(), 255);
  expectColor((await stage.draw(frontView(sceneOf([panel({ map: b })])))).at(), [10, 20, 30]);
});

test('large maps that arrive one a frame come to share a draw, and keep their pictures', async () => {
  const own = createStage();
  const view = frontView(sceneOf([]));
  const levels = [40, 80, 120, 160, 200, 240];
  for (const [index, level] of levels.entries()) {
    const map = new Texture({ width: 2048, height: 1024, data: new Uint8Array(4 * 2048 * 1024).fill(level) });
    view.scene.add(panel({ map }, { position: [(index - 2.5) / 3, 0, 0], scale: [1 / 6, 1, 1] }));
    own.engine.render(view);
  }
  const explained = await new Promise((resolve) =>
    own.engine.run(() => resolve(explainBatches(own.engine), own.engine.stop())),
  );
  expect(explained).toMatchObject([{ draws: 2 }]);
  drawFor(own, 4, view);
  const picture = await own.draw(view);
  expect(explainBatches(own.engine)).toEqual([]);
  levels.forEach((level, index) => expectColor(picture.at((index + 0.5) / 6), level));
});
