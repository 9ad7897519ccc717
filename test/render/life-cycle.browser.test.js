import { describe, expect, test } from 'vitest';
import { cdp } from 'vitest/browser';
import { Filter, Framebuffer, Mirror, smoke, Trail } from 'scengine-ts';
import { DEVICE } from '../support/device.js';
import { expectError } from '../support/errors.js';
import { level, litLevel } from '../support/levels.js';
import { createStage, drawFor, expectLight, frontView, panel, sceneOf } from '../support/stage.js';

/** How many objects the context has made and not deleted from now on, programs aside. */
function liveObjects(stage) {
  const kinds = ['Buffer', 'Texture', 'Framebuffer', 'Renderbuffer', 'VertexArray'];
  const counters = kinds.map((kind) => [
    stage.countCalls(`create${kind}`),
    stage.countCalls(`delete${kind}`),
  ]);
  return () => counters.reduce((sum, [made, deleted]) => sum + made.count - deleted.count, 0);
}

describe('freeing', () => {
  test.skipIf(DEVICE === 'firefox')(
    'levels that are dropped leave nothing behind, with no clean-up call',
    async () => {
      const stage = createStage();
      const menu = frontView(sceneOf([panel({})]));
      drawFor(stage, 1, menu);
      const live = liveObjects(stage);
      const { gpuBytes } = stage.engine.stats;
      for (let i = 0; i < 5; i++) drawFor(stage, 1, litLevel());
      expect(live()).toBeGreaterThan(0);
      drawFor(stage, 5, menu);
      await stage.read();
      await cdp().send('HeapProfiler.collectGarbage');
      drawFor(stage, 5, menu);
      expect([live(), stage.engine.stats.gpuBytes]).toEqual([0, gpuBytes]);
    },
  );

  test('what is removed from a scene goes, and what is only out of sight, or paused, stays', () => {
    const stage = createStage();
    const [view, other] = [level(), level()];
    drawFor(stage, 1, view);
    stage.engine.render(other);
    drawFor(stage, 5, view);
    const { gpuBytes } = stage.engine.stats;
    view.scene.visible = false;
    drawFor(stage, 6, view);
    expect(stage.engine.stats.gpuBytes).toBe(gpuBytes);

    view.scene.visible = true;
    stage.engine.render(view);
    stage.time += 1000;
    stage.engine.render(other);
    stage.engine.render(view);
    expect(stage.engine.stats.uploadedBytes).toBe(0);

    view.scene.clear();
    other.scene.clear();
    drawFor(stage, 6, view);
    expect(stage.engine.stats.gpuBytes).toBeLessThan(gpuBytes);
  });

  test('a prepared scene stays ready until it is drawn, its unseen parts and idle filters too', async () => {
    const stage = createStage();
    const view = level();
    const filter = new Filter({ source: 'vec4 pixel(vec2 uv) { return screen(uv).bgra; }', enabled: false });
    view.effects.push(filter);
    await stage.engine.prepare(view);
    drawFor(stage, 8, frontView(sceneOf([])));
    const links = stage.countCalls('linkProgram');
    for (const x of [0, 99]) {
      view.camera.setPosition([x, 0, 10]);
      stage.engine.render(view);
      // No more than the list of what to draw.
      expect(stage.engine.stats.uploadedBytes).toBeLessThanOrEqual(32);
      filter.enabled = true;
    }
    expect(links.count).toBe(0);
  });

  test("a framebuffer's contents last, and destroy frees all", async () => {
    const stage = createStage();
    const live = liveObjects(stage);
    const framebuffer = new Framebuffer({ width: 4, height: 4 });
    stage.engine.render(frontView(sceneOf([panel({ color: [0, 1, 0] })]), { framebuffer }));
    drawFor(stage, 6, level());
    expectLight((await stage.read(framebuffer)).at(), [0, 1, 0]);
    stage.engine.destroy();
    expect(live()).toBeLessThanOrEqual(0);
    expectError(() => stage.engine.render(), 'ENGINE_DESTROYED');
  });
});

test('destroy deletes every object of every kind, and another engine draws the scene', async () => {
  const [stage, other] = [createStage(), createStage()];
  const made = [];
  const kinds = ['Buffer', 'Texture', 'Framebuffer', 'Renderbuffer', 'VertexArray', 'Program', 'Shader'];
  for (const kind of kinds) {
    const create = stage.gl[`create${kind}`].bind(stage.gl);
    stage.gl[`create${kind}`] = (...args) => made[made.push({ kind, object: create(...args) }) - 1].object;
  }
  const view = level();
  view.scene.add(smoke({ visible: false }));
  await stage.engine.prepare(view);
  const before = await stage.draw(view);
  stage.engine.destroy();
  expect(new Set(made.map(({ kind }) => kind)).size).toBeGreaterThanOrEqual(7);
  expect(made.filter(({ kind, object }) => stage.gl[`is${kind}`](object)).map(({ kind }) => kind)).toEqual(
    [],
  );
  expect((await other.draw(view)).differences(before, 0)).toBe(0);
});

// Only Chromium lets a test collect garbage.
test.skipIf(DEVICE === 'firefox')(
  'a level that is dropped leaves the heap, while the engine lives on',
  async () => {
    const stage = createStage();
    const play = () => {
      const view = litLevel();
      for (const node of [new Mirror({ position: [0, 0, -1] }), smoke(), new Trail()]) view.scene.add(node);
      drawFor(stage, 1, view);
      const parts = { view, scene: view.scene, store: view.scene._store, effect: view.effects.at(-1) };
      view.scene.children.forEach((node, i) => {
        Object.assign(parts, {
          [`${node} ${i}`]: node,
          [`geometry ${i}`]: node.geometry,
          [`map ${i}`]: node.material?.map,
        });
      });
      return Object.entries(parts).flatMap(([name, part]) => (part ? [[name, new WeakRef(part)]] : []));
    };
    const references = play();
    drawFor(stage, 5, frontView(sceneOf([panel({})])));
    await stage.read();
    await cdp().send('HeapProfiler.collectGarbage');
    // Its geometries stay on the GPU until the engine finds that the scene has gone.
    drawFor(stage, 5, frontView(sceneOf([])));
    await stage.read();
    await cdp().send('HeapProfiler.collectGarbage');
    expect(references.filter(([, reference]) => reference.deref()).map(([name]) => name)).toEqual([]);
  },
);
