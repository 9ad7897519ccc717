import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Engine, Filter, PerspectiveCamera, ViewTexture } from 'scengine-ts';
import { expectError } from '../support/errors.js';
import { createStage, expectLight, frontView, panel, sceneOf } from '../support/stage.js';

const GREEN = [0, 1, 0];
const greenView = () => frontView(sceneOf([panel({ color: GREEN })]));

function canvasWith(style) {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  onTestFinished(() => canvas.remove());
  canvas.style.cssText = style;
  return canvas;
}

describe('the canvas', () => {
  test.each([
    ['width: 303px; height: 101px', [303, 101]],
    ['width: 313px; height: 111px; padding: 4px; border: 1px solid; box-sizing: border-box', [303, 101]],
    ['width: 200px', [200, 100]],
    ['', [300, 150]],
  ])('with the style "%s" gets device pixels, and never grows', (style, size) => {
    const canvas = canvasWith(style);
    const stage = createStage({ canvas, autoResize: true, pixelRatio: 1.25 });
    const { engine } = stage;
    const sizes = [];
    engine.on('resize', ({ width, height }) => sizes.push([width, height]));
    const scaled = (ratio) => size.map((side) => Math.round(side * ratio));
    expect([canvas.width, canvas.height]).toEqual(scaled(1.25));
    engine.pixelRatio = 3.5;
    // A sliver of it, so that a hundred frames cost little.
    const view = Object.assign(greenView(), { viewport: [0, 0, 0.02, 0.02] });
    engine.render(view);
    const made = ['createTexture', 'createRenderbuffer'].map(stage.countCalls);
    for (let frame = 0; frame < 100; frame++) engine.render(view);
    expect(sizes).toEqual([scaled(3.5)]);
    expect(made).toEqual([{ count: 0 }, { count: 0 }]);
  });

  test.each(['display: none', 'width: 0; height: 0', 'width: 9px; height: 0'])(
    'that starts with "%s" draws once it is shown',
    async (style) => {
      const stage = createStage({ canvas: canvasWith(style), autoResize: true, pixelRatio: 1 });
      const view = greenView();
      stage.engine.render(view);
      Object.assign(stage.canvas.style, { display: '', width: '20px', height: '10px' });
      const picture = await stage.draw(view);
      expect([picture.width, picture.height]).toEqual([20, 10]);
      expectLight(picture.at(), GREEN);
    },
  );

  test('with no pixels can be prepared, drawn and read', async () => {
    const stage = createStage({ width: 0 });
    const view = greenView();
    await stage.engine.prepare(view);
    await stage.draw(view);
    stage.resize(4);
    expectLight((await stage.draw(view)).at(), GREEN);
  });

  test('follows its window to a screen with another pixel ratio', async () => {
    const stage = createStage({ canvas: canvasWith('width: 20px; height: 10px'), autoResize: true });
    for (const ratio of [1, 2, 1.5]) {
      vi.stubGlobal('devicePixelRatio', ratio);
      const picture = await stage.draw(greenView());
      expect([picture.width, picture.height]).toEqual([20 * ratio, 10 * ratio]);
    }
    vi.unstubAllGlobals();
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

test("in run, a see-through view lies over its own tick's views, even from a microtask, and never over an earlier tick's", async () => {
  const stage = createStage();
  const { engine } = stage;
  const overlay = () => frontView(sceneOf([panel({ opacity: 0.5 })], { background: null }));
  const ticks = [[greenView(), overlay()], [], [overlay()]];
  const pictures = [];
  await new Promise((resolve) =>
    engine.run(({ index }) => {
      const [first, second] = ticks[index];
      queueMicrotask(() => {
        if (second) engine.render(second);
        if (first) pictures.push(stage.read());
        if (index === 2) resolve(engine.stop());
      });
      if (first) engine.render(first);
    }),
  );
  const [over, alone] = await Promise.all(pictures);
  expectLight(over.at(), [0.5, 1, 0.5]);
  expect(Math.abs(alone.rgba(4, 4)[3] - 127.5)).toBeLessThan(1);
});

test('time in a background tab is no part of a delta', async () => {
  const stage = createStage();
  const deltas = [];
  await new Promise((resolve) =>
    stage.engine.run(({ delta, index }) => {
      deltas.push(delta);
      stage.time += index === 1 ? 3600 : 0.25;
      if (index === 1) document.dispatchEvent(new Event('visibilitychange'));
      if (index === 3) resolve(stage.engine.stop());
    }),
  );
  expect(deltas).toEqual([0, 0.25, 0, 0.25]);
});

test('an engine runs its loop on an OffscreenCanvas in a worker', async () => {
  const worker = new Worker(new URL('../support/worker.js', import.meta.url), { type: 'module' });
  onTestFinished(() => worker.terminate());
  const canvas = canvasWith('').transferControlToOffscreen();
  const reply = new Promise((resolve, reject) =>
    Object.assign(worker, { onmessage: resolve, onerror: reject }),
  );
  worker.postMessage(canvas, [canvas]);
  expectLight((await reply).data, [0.25, 0.5, 1]);
});

test.each([
  'a uniform function in a nested view',
  'an effect that leaves a save open',
  'the clock',
  'a camera',
])('after %s throws, no save is left open and the next frame is right', async (culprit) => {
  let broken = null;
  const failAs = (name, value) => () => {
    if (broken === name) throw new Error('on purpose');
    return value;
  };
  const stage = createStage({ clock: failAs('the clock', 0) });
  const { sceneManager } = stage.engine;
  const surface = 'uniform vec3 paint; void surface(inout Surface s) { s.color = paint; }';
  const inner = sceneOf([
    panel({ surface, uniforms: { paint: failAs('a uniform function in a nested view', GREEN) } }),
  ]);
  const camera = new PerspectiveCamera({ position: [0, 0, 1] });
  const view = frontView(
    sceneOf([panel({ map: new ViewTexture({ scene: inner, camera, width: 4, height: 4 }) })]),
  );
  const render = () => {
    sceneManager.save();
    failAs('an effect that leaves a save open')();
    sceneManager.restore();
  };
  view.effects.push(
    { stage: 'screen', render },
    new Filter({ source: 'vec4 pixel(vec2 uv) { return screen(uv); }' }),
  );
  stage.engine.render(view);

  broken = culprit;
  if (culprit === 'a camera') camera.far = camera.near / 2;
  expect(() => stage.engine.render(view)).toThrow(/on purpose|far/);
  expect([sceneManager.depth, sceneManager.state]).toEqual([0, null]);
  [broken, camera.far] = [null, Infinity];
  expectLight((await stage.draw(view)).at(), GREEN);
});
