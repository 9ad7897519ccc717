// Users' code that renders, reads pixels, edits the scene or fails while a frame is being planned.
import { expect, test } from 'vitest';
import {
  DirectionalLight,
  Filter,
  Framebuffer,
  Mirror,
  Node,
  smoke,
  StandardMaterial,
  Trail,
  UnlitMaterial,
} from 'scengine-ts';
import { createStage, expectColor, frontView, panel, sceneOf } from '../support/stage.js';

const small = (options) => new Framebuffer({ width: 8, height: 8, ...options });
const filter = (code, options) =>
  new Filter({ source: `vec4 pixel(vec2 uv) { return ${code}; }`, ...options });

function caught(run) {
  try {
    run();
  } catch (error) {
    return error;
  }
}

test('a render inside an effect draws the scene as it is at the call, and leaves the outer view alone', async () => {
  const stage = createStage();
  const mesh = panel({ color: '#f00' });
  const scene = sceneOf([mesh]);
  const mask = frontView(scene, { framebuffer: small() });
  const white = new UnlitMaterial();
  const effect = {
    stage: 'hdr',
    render() {
      const own = mesh.material;
      mesh.material = white;
      stage.engine.render(mask);
      mesh.material = own;
    },
  };
  const view = frontView(scene, { effects: [effect] });
  await stage.draw(view);
  expectColor((await stage.draw(view)).at(), [255, 0, 0]);
  expectColor((await stage.read(mask.framebuffer)).at(), [255, 255, 255]);
});

test('readPixels after a render inside an effect reads that render', async () => {
  const stage = createStage();
  const probe = frontView(sceneOf([panel({ color: '#0f0' })]), { framebuffer: small() });
  let reading;
  const effect = {
    stage: 'hdr',
    render: () => (stage.engine.render(probe), (reading = stage.read(probe.framebuffer))),
  };
  await stage.draw(frontView(sceneOf([]), { effects: [effect] }));
  expectColor((await reading).at(), [0, 255, 0]);
});

test("a change that a view's effect makes does not show in that view before the next frame", async () => {
  const stage = createStage();
  const mesh = panel({ color: '#f00' });
  const scene = sceneOf([mesh], { background: '#000' });
  const effect = { stage: 'hdr', render: () => mesh.setPosition([9, 0, 0]) };
  const left = frontView(scene, { viewport: [0, 0, 0.5, 1], effects: [effect] });
  const right = frontView(scene, { viewport: [0.5, 0, 0.5, 1] });
  expectColor((await stage.draw(left, right)).at(0.25), [255, 0, 0]);
});

test("a filter's uniform function may switch a later filter on", async () => {
  const stage = createStage();
  const later = filter('screen(uv)', { enabled: false });
  const first = new Filter({
    source: 'uniform float k; vec4 pixel(vec2 uv) { return k * screen(uv); }',
    uniforms: { k: () => ((later.enabled = true), 1) },
  });
  expectColor(
    (await stage.draw(frontView(sceneOf([panel({ color: '#f00' })]), { effects: [first, later] }))).at(),
    [255, 0, 0],
  );
});

test('a uniform function may render a view of the same scene', async () => {
  const stage = createStage();
  const scene = sceneOf([panel({ color: '#0f0' }, { layers: 1 })]);
  const sub = frontView(scene, { layers: 1, framebuffer: new Framebuffer({ width: 8, height: 8 }) });
  const t = () => (stage.engine.render(sub), sub.framebuffer.texture);
  scene.add(
    panel(
      {
        surface: 'uniform sampler2D t; void surface(inout Surface s) { s.color = texture(t, s.uv).grb; }',
        uniforms: { t },
      },
      { layers: 2, position: [0, 0, 1] },
    ),
  );
  expectColor((await stage.draw(frontView(scene))).at(), [255, 0, 0]);
});

test('an error that ends a render is not lost behind a fault', async () => {
  const stage = createStage();
  const first = frontView(sceneOf([]), { effects: [filter('nonsense')] });
  const second = frontView(sceneOf([]), { framebuffer: small({ width: 32768 }) });
  const thrown = caught(() => stage.engine.render(first, second));
  expect([thrown, ...stage.errors.splice(0)].map(({ code }) => code).sort()).toEqual([
    'LIMIT_EXCEEDED',
    'SHADER_COMPILE',
  ]);
});

test('a fault of an effect that one of two views has is thrown once', async () => {
  const stage = createStage();
  const effect = {
    stage: 'hdr',
    render(context) {
      if (context.color.width < 16) throw new Error('small');
    },
  };
  const views = [
    [0, 0, 0.25, 1],
    [0.25, 0, 0.75, 1],
  ].map((viewport) => frontView(sceneOf([]), { viewport, effects: [effect] }));
  expect([0, 1, 2].filter(() => caught(() => stage.engine.render(...views))).length).toBe(1);
});

test('images that were drawn before a render inside an effect outlast it', async () => {
  const stage = createStage();
  const other = frontView(sceneOf([panel({ color: '#00f' })]), {
    framebuffer: new Framebuffer({ width: 32, height: 32 }),
  });
  const effect = { stage: 'hdr', render: () => stage.engine.render(other) };
  const view = frontView(sceneOf([panel({ color: '#f00' })]), {
    effects: [effect, filter('screen(uv).grba')],
  });
  await stage.draw(view);
  const { gpuBytes } = stage.engine.stats;
  expectColor((await stage.draw(view)).at(), [0, 255, 0]);
  expect(stage.engine.stats.gpuBytes).toBe(gpuBytes);
});

test('nothing is drawn before the last effect is called, in a scene whose nodes advance by themselves', () => {
  const stage = createStage();
  const counters = ['drawArrays', 'drawArraysInstanced', 'drawElementsInstanced'].map(stage.countCalls);
  const draws = () => counters.reduce((sum, { count }) => sum + count, 0);
  const mover = new Node();
  mover.add(smoke());
  mover.add(new Trail());
  const scene = sceneOf([
    mover,
    panel(new StandardMaterial()),
    new Mirror({ position: [0, 0, -2] }),
    new DirectionalLight({ shadows: true }),
  ]);
  let drawsAtEffect;
  const view = frontView(scene, { effects: [{ stage: 'screen', render: () => (drawsAtEffect = draws()) }] });
  for (let frame = 0; frame < 4; frame++) {
    stage.time += 0.1;
    mover.setPosition([0.1 * frame, 0, 0]);
    const before = draws();
    stage.engine.render(view, view);
    expect(drawsAtEffect).toBe(before);
  }
});
