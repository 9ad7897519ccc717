// What matters only on real drivers and phones. support/strict-context.js checks the rest, in every test.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  BillboardLight,
  bloom,
  box,
  DirectionalLight,
  Engine,
  Geometry,
  Mesh,
  Mirror,
  plane,
  PointLight,
  smoke,
  sphere,
  Sprite,
  ssao,
  StandardMaterial,
  Texture,
  UnlitMaterial,
  vignette,
} from 'scengine-ts';
import { glslFaults } from '../support/glsl-rules.js';
import { createStage, expectLight, frontView, panel, pixelsOf, sceneOf, viewFrom } from '../support/stage.js';
import { recordOf } from '../support/strict-context.js';

const GREEN = [0, 1, 0];
const greenView = () => frontView(sceneOf([panel({ color: GREEN })]));
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function yard(options, ...more) {
  const material = new StandardMaterial({ color: '#b98' });
  const nodes = [
    new DirectionalLight({ direction: [-1, -2, -1], shadows: true }),
    new Mesh(plane({ size: 200 }), material),
    new Mesh(sphere(), material, { position: [0, 0.5, 0] }),
    new Mesh(box(), material, { position: [1.2, 0.5, 0] }),
  ];
  return viewFrom(sceneOf([...nodes, ...more]), [0, 2, 4], [0, 0.3, 0], options);
}

test.each([
  ['layout(std140) uniform Block { vec4 a; bool b; };', /Metal/],
  ['struct Ray { vec3 from; };', /Adreno/],
  ['vec4 tap(vec2 uv) { return texture(map, uv); }\nvoid main() { for (;;) tap(uv); }', /Direct3D/],
  ['uniform sampler2DArrayShadow maps; float lit = texture(maps, at);', /shadow map/],
  ['#define SC_SKEWED_CENTROID', /not for/],
])('the rules find %j', (code, fault) =>
  expect(glslFaults(`#version 300 es\n${code}`, 'Apple M4').join()).toMatch(fault),
);

test('a prepared scene draws with no new combination of program, layout, blending and target', async () => {
  const stage = createStage({ width: 64 });
  const view = yard(
    { effects: [ssao(), bloom(), vignette()] },
    new Mesh(sphere(), new UnlitMaterial({ opacity: 0.5 }), { position: [-1, 0.5, 0] }),
    new Mesh(box(), new UnlitMaterial({ opacity: 0.5 }), { position: [-1.3, 0.5, 0] }),
    new Sprite({ position: [0, 2, 0] }),
    new BillboardLight({ position: [0, 3, -6] }),
    new Mirror({ position: [2, 1, -2] }),
    smoke(),
  );
  await stage.engine.prepare(view);
  const { pipelines } = recordOf(stage.gl);
  const prepared = [...pipelines];
  for (; stage.time < 0.3; stage.time += 0.1) stage.engine.render(view);
  expect([...pipelines].slice(prepared.length)).toEqual([]);
});

test('shadows and SSAO hold where the members of structs are half floats', async () => {
  const draw = (isRounded) => {
    const stage = createStage({ width: 96 });
    const shaderSource = stage.gl.shaderSource.bind(stage.gl);
    const halve = (source) => {
      const members = [.../struct Surface \{([^}]*)/.exec(source)[1].matchAll(/(\w+) (\w+);/g)];
      const rounding = members.map(
        ([, type, name]) =>
          `s.${name} = ${type === 'float' ? `half1(s.${name})` : `${type}(${[...'xyzw'.slice(0, type[3])].map((axis) => `half1(s.${name}.${axis})`)})`};`,
      );
      return source
        .replace(
          'struct Surface',
          'float half1(float x) { return unpackHalf2x16(packHalf2x16(vec2(x))).x; }\n$&',
        )
        .replace('scReadNormal = s.normal;', `${rounding.join('')}$&`);
    };
    if (isRounded)
      stage.gl.shaderSource = (shader, source) =>
        shaderSource(shader, source.includes('struct Surface') ? halve(source) : source);
    const view = yard(
      { effects: [ssao()] },
      new PointLight({ position: [-2, 2, 1], intensity: 5, shadows: true }),
    );
    view.camera.setPosition([0, 30, 60]).lookAt([0, 0.3, 0]).fov = 0.06;
    return stage.draw(view);
  };
  expect((await draw(true)).differences(await draw(false))).toBe(0);
});

describe("users' samplers", () => {
  const texture = new Texture(pixelsOf(1, [255, 255, 255, 255]));
  const sampling = (count, options) => {
    const names = Array.from({ length: count }, (_, i) => `own${i}`);
    const reads = names.map((name) => `s.color *= texture(${name}, s.uv).rgb;`).join('');
    const surface = `${names.map((name) => `uniform sampler2D ${name};`).join('')} void surface(inout Surface s) { ${reads} }`;
    const uniforms = Object.fromEntries(names.map((name) => [name, texture]));
    const material = new StandardMaterial({ color: GREEN, specular: 0, surface, uniforms, ...options });
    return frontView(sceneOf([new Mesh(box(), material)], { ambient: [1, 1, 1] }));
  };

  test('count against the texture units, beside five maps', async () => {
    vi.spyOn(console, 'warn').mockImplementation(() => {});
    const maps = ['map', 'bumpMap', 'specularMap', 'occlusionMap', 'metalRoughnessMap'];
    const view = sampling(6, Object.fromEntries(maps.map((name) => [name, texture])));
    expectLight((await createStage().draw(view)).at(), GREEN);
  });

  test('that are too many for any device are refused by name', () => {
    expect(() => createStage().engine.render(sampling(200))).toThrow(
      /declares 200 samplers, and this device has room for/,
    );
  });
});

test('a video is uploaded once for each picture, and decoded once', async () => {
  const stage = createStage();
  const film = Object.assign(document.createElement('canvas'), { width: 64, height: 64 }).getContext('2d');
  const video = Object.assign(document.createElement('video'), {
    muted: true,
    srcObject: film.canvas.captureStream(),
  });
  const view = frontView(sceneOf([panel({ map: new Texture(video) })]));
  const uploads = stage.countCalls('texImage2D');
  void video.play();
  for (const level of [128, 64]) {
    film.fillStyle = `rgb(${level} ${level} ${level})`;
    film.fillRect(0, 0, 64, 64);
    await vi.waitFor(
      async () => expect(Math.abs((await stage.draw(view)).at()[0] - level)).toBeLessThan(3),
      10_000,
    );
  }
  const before = uploads.count;
  for (let frame = 0; frame < 10; frame++) await sleep(20).then(() => stage.engine.render(view));
  expect(uploads.count - before).toBeLessThanOrEqual(1);
});

describe('a destroyed engine', () => {
  test('leaves room for the engines that live', async () => {
    const stage = createStage();
    const thumbnails = Array.from({ length: 24 }, () => {
      const engine = new Engine(new OffscreenCanvas(4, 4));
      engine.destroy();
      return engine.canvas.getContext('webgl2');
    });
    expectLight((await stage.draw(greenView())).at(), GREEN);
    await vi.waitFor(() => expect(thumbnails.every((gl) => gl.isContextLost())).toBe(true), 5000);
  });

  test('leaves the context to a newer engine on its canvas', async () => {
    const canvas = new OffscreenCanvas(4, 4);
    const old = new Engine(canvas);
    const stage = createStage({ canvas });
    old.destroy();
    await sleep(1300);
    expectLight((await stage.draw(greenView())).at(), GREEN);
  });

  test.each([0, 1500])('lets a new one use its canvas after %i ms', async (wait) => {
    const canvas = new OffscreenCanvas(4, 4);
    new Engine(canvas).destroy();
    if (wait) await sleep(wait);
    const engine = new Engine(canvas);
    onTestFinished(() => engine.destroy());
    await engine.prepare(greenView());
    await sleep(1500 - wait);
    engine.render(greenView());
    expect([...(await engine.readPixels()).data.subarray(0, 4)]).toEqual([0, 255, 0, 255]);
  });
});

test('a browser that is too old is refused by name', () => {
  const supports = vi.spyOn(CSS, 'supports').mockReturnValue(false);
  onTestFinished(() => supports.mockRestore());
  expect(() => new Engine(document.createElement('canvas'))).toThrow(/Safari 17/);
});

test('a phone takes under 100 MB by default, and obeys a pixel ratio', async () => {
  vi.stubGlobal('devicePixelRatio', 3);
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style.cssText = 'width: 393px; height: 852px';
  onTestFinished(() => (canvas.remove(), vi.unstubAllGlobals()));
  const stage = createStage({ canvas, autoResize: true });
  const view = yard(
    { effects: [ssao(), bloom()] },
    new Mesh(box(), new StandardMaterial(), { position: [0, 0.5, -90] }),
  );
  await stage.engine.prepare(view);
  expect([canvas.width > 1.6 * 393, stage.engine.stats.gpuBytes < 100e6]).toEqual([true, true]);
  stage.engine.pixelRatio = 3;
  stage.engine.render();
  expect(canvas.width).toBe(1179);
});

test("resolutionScale: 'auto' gives the picture of that scale, with no new programs or images", async () => {
  const stage = createStage({ width: 96 });
  const view = yard(
    { effects: [ssao(), bloom(), vignette()], resolutionScale: 'auto' },
    new Mesh(sphere(), new UnlitMaterial({ opacity: 0.5, color: '#f00' }), { position: [-1, 0.5, 0] }),
    new Mesh(box(), new UnlitMaterial({ opacity: 0.5, color: '#00f' }), { position: [-1.4, 0.5, 0] }),
    new BillboardLight({ position: [0, 3, -6], intensity: 20 }),
    new Mirror({ position: [1, 1.5, -2], size: 2 }),
  );
  stage.engine.render(view);
  const made = ['linkProgram', 'texStorage2D', 'texStorage3D', 'renderbufferStorageMultisample'].map(
    stage.countCalls,
  );
  while (view.resolutionScale > 0.6) {
    stage.time += 0.1;
    stage.engine.render(view);
  }
  const scaled = await stage.read();
  expect(made.map(({ count }) => count)).toEqual([0, 0, 0, 0]);
  view.resolutionScale = Number(view.resolutionScale);
  const fixed = await stage.draw(view);
  expect(scaled.differences(fixed, 24)).toBeLessThan(0.03 * 96 * 96);
});

test('stats give the GPU time of each pass, where there are timers', async () => {
  const stage = createStage();
  const hasTimers = !!stage.gl.getExtension('EXT_disjoint_timer_query_webgl2');
  await vi.waitFor(async () => {
    await stage.draw(greenView());
    const times = { opaque: expect.any(Number), toneMap: expect.any(Number) };
    expect(stage.engine.stats.gpuPasses).toEqual(hasTimers ? expect.objectContaining(times) : null);
  }, 10_000);
});

test('walls that hide each other have their depth drawn first, and show the nearest', async () => {
  const stage = createStage({ width: 256 });
  const draw = async (count) => {
    const walls = Array.from({ length: count }, (_, i) => {
      // Maps of different sizes take a draw each.
      const map = new Texture(pixelsOf(1, ...Array(i + 1).fill([0, 255 - 10 * i, 0, 255])));
      return panel({ map })
        .setPosition([0, 0, -0.1 * i])
        .setScale(2);
    });
    const picture = await stage.draw(frontView(sceneOf(walls.reverse())));
    return [picture.at(), stage.engine.stats.drawCalls];
  };
  expect([await draw(2), await draw(10)]).toEqual([
    [[0, 255, 0], 2 + 1],
    [[0, 255, 0], 2 * 10 + 1],
  ]);
});

test("points keep their size as resolutionScale: 'auto' falls", async () => {
  const stage = createStage({ width: 64 });
  const point = new Mesh(
    new Geometry({ positions: [0, 0, 0], mode: 'points' }),
    new UnlitMaterial({ pointSize: 16 }),
  );
  const view = frontView(sceneOf([point]), { resolutionScale: 'auto', antialias: false });
  for (; view.resolutionScale > 0.5; stage.time += 0.1) stage.engine.render(view);
  expect(Math.abs(Math.sqrt((await stage.read()).count(([red]) => red > 187)) - 16)).toBeLessThan(3);
});
