import { describe, expect, onTestFinished, test } from 'vitest';
import {
  bloom,
  box,
  DirectionalLight,
  Engine,
  Filter,
  Framebuffer,
  Mesh,
  PointLight,
  sphere,
  ssao,
  StandardMaterial,
  Texture,
  UnlitMaterial,
} from 'scengine-ts';
import { expectError } from '../support/errors.js';
import { createStage, expectLight, frontView, panel, pixelsOf, sceneOf } from '../support/stage.js';

function level(Material = UnlitMaterial) {
  const map = new Texture(pixelsOf(2, [255, 0, 0, 255], [0, 255, 0, 128]));
  return frontView(
    sceneOf([
      new Mesh(sphere({ radius: 0.5 }), new Material({ map })),
      new Mesh(box(), new UnlitMaterial({ map, opacity: 0.5 }), { position: [0.5, 0, 1], tint: '#8ff' }),
      new Mesh(sphere(), new Material({ map: new Texture(map.source) }), { position: [99, 0, 0] }),
    ]),
  );
}

function litLevel() {
  const view = level(StandardMaterial);
  const { scene } = view;
  scene.add(new DirectionalLight({ shadows: true }));
  scene.add(new PointLight({ position: [0, 1, 2], shadows: true }));
  scene.background = scene.environment = new Texture(pixelsOf(2, [0, 90, 255, 255], [255, 200, 0, 255]));
  scene.children[0].material.metallic = 1;
  view.effects.push(
    ssao(),
    bloom(),
    new Filter({ source: 'vec4 pixel(vec2 uv) { return screen(uv).bgra; }' }),
  );
  return view;
}

function drawFor(stage, seconds, view) {
  for (let step = 0; step < 2 * seconds; step++) {
    stage.time += 0.5;
    stage.engine.render(view);
  }
}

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
  test('levels that are dropped leave nothing behind, with no clean-up call', () => {
    const stage = createStage();
    const menu = frontView(sceneOf([panel({})]));
    drawFor(stage, 1, menu);
    const live = liveObjects(stage);
    const { gpuBytes } = stage.engine.stats;
    for (let i = 0; i < 5; i++) drawFor(stage, 1, litLevel());
    expect(live()).toBeGreaterThan(0);
    drawFor(stage, 5, menu);
    expect([live(), stage.engine.stats.gpuBytes]).toEqual([0, gpuBytes]);
  });

  test('what is removed from a scene goes, and what is only out of sight, or paused, stays', () => {
    const stage = createStage();
    const [view, other] = [level(), level()];
    drawFor(stage, 1, view);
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

test('after a context loss, again and again, the frame is the same', async () => {
  const stage = createStage();
  const view = litLevel();
  const before = await stage.draw(view);
  for (let times = 0; times < 2; times++) {
    const pending = [stage.engine.prepare(view), stage.engine.readPixels().catch(({ code }) => code)];
    await stage.loseContext();
    stage.engine.render(view);
    expect(await Promise.all(pending)).toEqual([undefined, 'CONTEXT_LOST']);
    await stage.restoreContext();
    expect((await stage.draw(view)).differences(before, 0)).toBe(0);
  }
});

describe('the canvas', () => {
  test.each([
    ['width: 303px; height: 101px', [303, 101]],
    ['width: 313px; height: 111px; padding: 4px; border: 1px solid; box-sizing: border-box', [303, 101]],
    ['width: 200px', [200, 100]],
    ['', [300, 150]],
  ])('with the style "%s" gets device pixels, and never grows', (style, size) => {
    const canvas = document.body.appendChild(document.createElement('canvas'));
    onTestFinished(() => canvas.remove());
    canvas.style.cssText = style;
    const { engine } = createStage({ canvas, autoResize: true, pixelRatio: 1.25 });
    const sizes = [];
    engine.on('resize', ({ width, height }) => sizes.push([width, height]));
    const scaled = (ratio) => size.map((side) => Math.round(side * ratio));
    expect([canvas.width, canvas.height]).toEqual(scaled(1.25));
    engine.pixelRatio = 3.5;
    for (let frame = 0; frame < 10; frame++) engine.render();
    expect(sizes).toEqual([scaled(3.5)]);
  });

  test('that has another kind of context is refused by name', () => {
    const canvas = document.createElement('canvas');
    canvas.getContext('2d');
    expectError(() => new Engine(canvas), 'NO_WEBGL2');
  });
});

test('run makes one frame of all that a tick draws, and outlives an exception', async () => {
  const stage = createStage({ canvas: new OffscreenCanvas(8, 8) });
  const { engine } = stage;
  const view = frontView(sceneOf([panel({})]));
  const frames = [];
  engine.on('frame', (frame) => frames.push({ ...frame }));
  await new Promise((resolve) =>
    engine.run(({ index }) => {
      stage.time += 0.25;
      if (index === 0) throw new Error('once');
      engine.render(view);
      engine.render(view);
      engine.stop();
      resolve();
    }),
  );
  expect(frames).toEqual([
    { time: 0, delta: 0, index: 0 },
    { time: 0.25, delta: 0.25, index: 1 },
  ]);
  expect(engine.stats).toMatchObject({ drawCalls: 4, visible: 2, passes: { opaque: expect.any(Number) } });
  expect(stage.errors.splice(0)).toMatchObject([{ message: 'once' }]);
});
