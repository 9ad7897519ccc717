// `prepare` plans a frame that it never runs.
import { expect, test } from 'vitest';
import {
  DirectionalLight,
  Filter,
  Framebuffer,
  Mesh,
  Mirror,
  ParticleEmitter,
  plane,
  StandardMaterial,
  Texture,
  UnlitMaterial,
} from 'scengine-ts';
import { createStage, expectColor, frontView, panel, pixelsOf, sceneOf, viewFrom } from '../support/stage.js';

const small = (options) => new Framebuffer({ width: 8, height: 8, ...options });
const filter = (code, options) =>
  new Filter({ source: `vec4 pixel(vec2 uv) { return ${code}; }`, ...options });

function puff(map) {
  return new ParticleEmitter({
    map,
    rate: 0,
    speed: 0,
    size: 1.5,
    lifetime: 9,
    opacity: 1,
    blend: 'alpha',
    softness: 0,
  }).burst(1);
}

const big = () => new Texture({ width: 256, height: 128, data: new Uint8Array(4 * 256 * 128) });

test.each(['sky', 'filter', 'map', 'particles'])('prepare uploads the texture of: %s', async (use) => {
  const stage = createStage();
  const view = frontView(sceneOf([]));
  if (use === 'sky') view.scene.background = big();
  if (use === 'map') view.scene.add(panel({ map: big() }));
  if (use === 'particles') view.scene.add(puff(big()));
  if (use === 'filter')
    view.effects.push(
      new Filter({
        source: 'uniform sampler2D lut; vec4 pixel(vec2 uv) { return texture(lut, uv); }',
        uniforms: { lut: big() },
      }),
    );
  await stage.engine.prepare(view);
  await stage.draw(view);
  expect(stage.engine.stats.uploadedBytes).toBeLessThan(10000);
});

test.each(['canvas', 'viewport'])(
  'prepare compiles the effects of a view whose %s has no size yet',
  async (what) => {
    const stage = createStage();
    const view = frontView(sceneOf([]), { effects: [filter('nonsense')] });
    if (what === 'canvas') stage.resize(0);
    else view.viewport = [0, 0, 0, 0];
    await expect(stage.engine.prepare(view)).rejects.toMatchObject({ code: 'SHADER_COMPILE' });
  },
);

test('prepare rejects an entry of effects that is no effect', async () => {
  const stage = createStage();
  await expect(stage.engine.prepare(frontView(sceneOf([]), { effects: [{}] }))).rejects.toMatchObject({
    code: 'INVALID_ARGUMENT',
  });
});

test('a render from a resize listener is drawn, also when prepare notices the new size', async () => {
  const stage = createStage();
  const menu = frontView(sceneOf([panel({ color: '#0f0' })]));
  let hasResized;
  stage.engine.on('resize', () => (stage.engine.render(menu), (hasResized = true)));
  const preparing = stage.engine.prepare(frontView(sceneOf([panel({})])));
  stage.resize(48);
  await preparing;
  expect(hasResized).toBe(true);
  expectColor((await stage.read()).at(), [0, 255, 0]);
});

test('an effect that bakes a framebuffer in its first call still has it after prepare', async () => {
  const stage = createStage();
  const bake = frontView(sceneOf([panel({ color: '#0f0' })]), { framebuffer: small() });
  let baked = false;
  const effect = {
    stage: 'screen',
    render(context) {
      if (!baked) stage.engine.render(bake);
      baked = true;
      context.fullscreen('uniform sampler2D lut; vec4 pixel(vec2 uv) { return texture(lut, uv); }', {
        lut: bake.framebuffer.texture,
      });
    },
  };
  const view = frontView(sceneOf([]), { effects: [effect] });
  await stage.engine.prepare(view);
  expectColor((await stage.draw(view)).at(), [0, 255, 0]);
});

test('a scene that is prepared again while its sampler is a function keeps its picture', async () => {
  const stage = createStage();
  const texture = new Texture(pixelsOf(1, [0, 255, 0, 255]));
  const mesh = panel({
    surface:
      'uniform sampler2D t; uniform float k; void surface(inout Surface s) { s.color = k * texture(t, s.uv).rgb; }',
    uniforms: { t: () => texture, k: () => 1 },
  });
  const view = frontView(sceneOf([mesh]));
  for (let i = 0; i < 2; i++) {
    await stage.engine.prepare(view);
    expectColor((await stage.draw(view)).at(), [0, 255, 0]);
  }
});

test("prepare leaves a visible mirror's shadow maps alone", async () => {
  const stage = createStage({ width: 128 });
  const view = viewFrom(
    sceneOf([
      new DirectionalLight({ direction: [-1, -2, -1], shadows: true }),
      new Mesh(plane({ size: 90 }), new StandardMaterial()),
      new Mirror({ position: [0, 1, -1] }),
    ]),
    [0, 2, 5],
    [0, 0, 0],
  );
  for (let i = 0; i < 3; i++) await stage.draw(view);
  const steady = stage.engine.stats.drawCalls;
  await stage.engine.prepare(view);
  const atlases = stage.countCalls('texStorage3D');
  await stage.draw(view);
  expect([atlases.count, stage.engine.stats.drawCalls]).toEqual([0, steady]);
});

test('the warm-up samples images of the formats and sizes that the first frame does', async () => {
  const { engine, gl } = createStage({ width: 48, height: 20 });
  const storage = new Map();
  const texStorage2D = gl.texStorage2D.bind(gl);
  gl.texStorage2D = (target, ...shape) => {
    storage.set(gl.getParameter(gl.TEXTURE_BINDING_2D), shape.join());
    texStorage2D(target, ...shape);
  };
  let sampled = new Set();
  const drawArrays = gl.drawArrays.bind(gl);
  gl.drawArrays = (...range) => {
    const program = gl.getParameter(gl.CURRENT_PROGRAM);
    const active = gl.getParameter(gl.ACTIVE_TEXTURE);
    for (const name of ['scScreen', 'scInstances']) {
      const location = gl.getUniformLocation(program, name);
      if (!location) continue;
      gl.activeTexture(gl.TEXTURE0 + gl.getUniform(program, location));
      sampled.add(`${name} ${storage.get(gl.getParameter(gl.TEXTURE_BINDING_2D))}`);
    }
    gl.activeTexture(active);
    drawArrays(...range);
  };
  const view = frontView(sceneOf([panel(new UnlitMaterial())]), { effects: [filter('screen(uv).bgra')] });

  await engine.prepare(view);
  const warmedUp = sampled;
  sampled = new Set();
  engine.render(view);
  expect(sampled.size).toBe(3);
  expect(warmedUp).toEqual(sampled);
});
