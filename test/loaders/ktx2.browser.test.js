import { loadTexture, Texture } from 'scengine-ts';
import { expect, test, vi } from 'vitest';
import {
  createStage,
  decode,
  drawFor,
  expectColor,
  expectLight,
  frontView,
  panel,
  pixelsOf,
  sceneOf,
} from '../support/stage.js';
import { encodeKTX2 } from './encode-ktx2.js';
import { serve } from './support.js';

const load = (bytes, options) => loadTexture('a.ktx2', { fetch: serve({ 'a.ktx2': bytes }), ...options });
const quarters = (u, v) => [u < 0.5 ? 200 : 40, v < 0.5 ? 120 : 0, 80, 255];
const draw = (stage, options, background = '#000') =>
  stage.draw(frontView(sceneOf([panel(options)], { background })));

/** A stage whose device has only the compressed formats that match. */
function stageWith(formats) {
  const stage = createStage();
  const getExtension = stage.gl.getExtension.bind(stage.gl);
  stage.gl.getExtension = (name) =>
    /compress/.test(name) && !formats.test(name) ? null : getExtension(name);
  stage.isCompressing = stage.gl
    .getSupportedExtensions()
    .some((name) => /compress/.test(name) && !!stage.gl.getExtension(name));
  return stage;
}

test.each([/bptc/, /astc/, /s3tc/, /none/])(
  'on a device with %s it is upright, and takes a quarter of the memory if it can',
  async (formats) => {
    const stage = stageWith(formats);
    const plain = new Texture({ width: 256, height: 256, data: new Uint8Array(4 * 256 ** 2) });
    await draw(stage, { map: plain });
    const plainBytes = stage.engine.stats.memory.textures;
    const picture = await draw(stage, { map: await load(encodeKTX2(256, 256, quarters)) });
    for (const [u, v] of [
      [0.2, 0.2],
      [0.8, 0.2],
      [0.2, 0.8],
    ])
      expectColor(picture.at(u, v), quarters(u, v).slice(0, 3), 3);
    const share = stage.engine.stats.memory.textures / plainBytes - 1;
    if (stage.isCompressing) expect(share).toBeLessThan(0.2501);
    else expect(share).toBeCloseTo(1);
  },
);

test('it keeps the mipmaps of its file, in a page that grows and in an array of its own', async ({
  skip,
}) => {
  const stage = stageWith(/./);
  if (!stage.isCompressing) skip();
  const view = frontView(sceneOf([]));
  for (let i = 0; i < 4; i++) {
    const map = await load(encodeKTX2(64, 64, (_, __, level) => [level === 0 ? 0 : 200, 60 * i, 0, 255]));
    view.scene.add(panel({ map }, { position: [0.5 * i - 0.75, 0, 0], scale: 0.25 }));
    stage.engine.render(view);
  }
  const expectAll = async () => {
    const picture = await stage.draw(view);
    for (let i = 0; i < 4; i++) expectColor(picture.at((i + 0.5) / 4), [200, 60 * i, 0], 3);
  };
  await expectAll();
  expect(stage.engine.stats.drawCalls).toBe(2);
  view.scene.children[1].material.map.update();
  drawFor(stage, 4, view);
  await expectAll();
  await stage.loseContext();
  await stage.restoreContext();
  await expectAll();
});

test('its alpha blends and cuts out, and its source can be replaced', async () => {
  const stage = stageWith(/./);
  const map = await load(encodeKTX2(16, 16, (u) => [128, 0, 0, u < 0.5 ? 51 : 204], { hasAlpha: true }));
  const view = frontView(sceneOf([panel({ map, blend: 'alpha' })], { background: '#00f' }));
  expectLight((await stage.draw(view)).at(0.25), [0.2 * decode(128), 0, 0.8], 2);
  const cut = await draw(stage, { map, alphaCutoff: 0.5 }, '#00f');
  expectColor([...cut.at(0.25), ...cut.at(0.75)], [0, 0, 255, 128, 0, 0], 2);
  map.source = pixelsOf(1, [0, 128, 0, 51]);
  expectLight((await stage.draw(view)).at(0.25), [0, 0.2 * decode(128), 0.8], 2);
});

test('a size that is not in whole blocks, a single level and a sky are all right', async () => {
  const stage = stageWith(/./);
  const flat = () => [200, 120, 40, 255];
  for (const bytes of [encodeKTX2(10, 6, flat), encodeKTX2(8, 8, flat, { levels: 1 })])
    expectColor((await draw(stage, { map: await load(bytes) })).at(), [200, 120, 40], 3);
  const background = await load(encodeKTX2(32, 16, flat));
  expectColor((await stage.draw(frontView(sceneOf([], { background })))).at(), [200, 120, 40], 3);
});

test('it is transcoded in a worker, even where a page forbids eval', async () => {
  const policy = {
    httpEquiv: 'Content-Security-Policy',
    content: "script-src 'self' 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:",
  };
  document.head.append(Object.assign(document.createElement('meta'), policy));
  // The worker that is running ends after an idle second.
  await new Promise((resolve) => setTimeout(resolve, 1500));
  const posts = vi.spyOn(Worker.prototype, 'postMessage');
  const compiles = vi.spyOn(WebAssembly, 'instantiate');
  expect((await load(encodeKTX2(12, 12, quarters))).source.width).toBe(12);
  expect([posts.mock.calls.length, compiles.mock.calls.length]).toEqual([1, 0]);
});
