// Antialiasing, dithering, clear canvases, and pictures that do not depend on the units of light.
import { describe, expect, test } from 'vitest';
import {
  BillboardLight,
  bloom,
  cone,
  DirectionalLight,
  Framebuffer,
  Geometry,
  Mesh,
  Mirror,
  plane,
  PointLight,
  quad,
  sphere,
  SpotLight,
  StandardMaterial,
  Texture,
  UnlitMaterial,
} from 'scengine-ts';
import { CLIPS_LIGHT } from '../support/device.js';
import { seededRandom } from '../support/random.js';
import {
  decode,
  encode,
  expectLight,
  frontView,
  panel,
  Picture,
  pixelsOf,
  sceneOf,
  sharedStage,
  viewFrom,
} from '../support/stage.js';

const stage = sharedStage({ width: 64 });
const ON_BLACK = { background: [0, 0, 0] };
const grey = (level) => [level, level, level];

describe.skipIf(CLIPS_LIGHT)('bright edges', () => {
  const draw = (color, background, toneMapping) => {
    const tilted = new Mesh(quad({ size: 1.1 }), new UnlitMaterial({ color })).rotate([0, 0, 1], 0.3);
    return stage.draw(frontView(sceneOf([tilted], { background }), { toneMapping }));
  };

  test.each([
    [4, 0],
    [16, 0],
    [1000, 0.2],
  ])('at a brightness of %d on %d are as at 1', async (brightness, background) => {
    const plain = await draw(grey(1), grey(background), 'none');
    expect(plain.count(([red]) => red > encode(background) + 9 && red < 246)).toBeGreaterThan(60);
    expect((await draw(grey(brightness), grey(background), 'none')).differences(plain, 3)).toBeLessThan(10);
    const mapped = await draw(grey(brightness), grey(background), 'neutral');
    expect(mapped.differences(plain, 6)).toBeLessThan(10);
  });

  test('keep their colours on a white ground', async () => {
    const plain = await draw([1, 0, 0], grey(1), 'none');
    expect((await draw([16, 0, 0], grey(1), 'none')).differences(plain, 3)).toBeLessThan(10);
  });

  test('leave a dim line beside a bright surface as it is', async () => {
    const surface =
      'void surface(inout Surface s) { s.color = vec3(s.uv.x < 0.5 ? 0.0 : s.uv.x < 33.0 / 64.0 ? 0.5 : 16.0); }';
    expectLight((await stage.draw(frontView(sceneOf([panel({ surface })])))).at(32.5 / 64), 0.5);
  });
});

describe('dithering', () => {
  const ramp = () =>
    sceneOf([
      panel({ surface: 'void surface(inout Surface s) { s.color = vec3(0.010 + 0.003 * s.uv.x); }' }),
    ]);

  test.skipIf(CLIPS_LIGHT)('makes the mean of each strip follow a slow ramp', async () => {
    const picture = await stage.draw(frontView(ramp(), { toneMapping: 'neutral' }));
    for (let column = 0; column < 64; column += 2) {
      let sum = 0;
      for (let i = 0; i < 128; i++) sum += picture.rgba(column + (i & 1), i >> 1)[0];
      expect(Math.abs(sum / 128 - encode(0.01 + (0.003 * (column + 1)) / 64))).toBeLessThan(0.15);
    }
  });

  test("is off with toneMapping 'none', and leaves a picked colour as it is", async () => {
    const exact = await stage.draw(frontView(ramp()));
    for (let row = 1; row < 64; row++) expect(exact.rgba(20, row)).toEqual(exact.rgba(20, 0));
    const flat = await stage.draw(
      frontView(sceneOf([panel({ color: '#3c78c8' })]), { toneMapping: 'neutral' }),
    );
    expect(flat.count(([red, green, blue]) => red === 0x3c && green === 0x78 && blue === 0xc8)).toBe(64 * 64);
  });
});

describe('nothing is read outside a triangle', () => {
  const [GREEN, RED] = [
    [0, 255, 0, 255],
    [255, 0, 0, 255],
  ];
  const atlas = new Texture(pixelsOf(3, RED, RED, RED, RED, GREEN, RED, RED, RED, RED), {
    filter: 'nearest',
  });
  const tile = () => {
    const { positions, indices, uvs } = plane();
    return new Geometry({ positions, indices, uvs: uvs.map((value) => (1.001 + 0.998 * value) / 3) });
  };

  test.each([
    ['a map', { map: atlas }],
    [
      "a surface function's uv",
      {
        surface:
          'uniform sampler2D atlas; void surface(inout Surface s) { s.color = textureLod(atlas, s.uv, 0.0).rgb; }',
        uniforms: { atlas },
      },
    ],
  ])('tiles of one cell of an atlas show no other, through %s', async (_, options) => {
    const [geometry, material] = [tile(), new UnlitMaterial(options)];
    const tiles = Array.from(
      { length: 36 },
      (_, i) => new Mesh(geometry, material, { position: [(i % 6) - 2.5, 0, Math.floor(i / 6) - 2.5] }),
    );
    const picture = await stage.draw(viewFrom(sceneOf(tiles, ON_BLACK), [1, 2.5, 2], [0, 0, 0]));
    expect(picture.count(([, green]) => green > 250)).toBeGreaterThan(2000);
    expect(picture.count(([red]) => red > 0)).toBe(0);
  });

  test('distant matte cones against a low sun have no specks', async () => {
    stage.resize(256);
    const random = seededRandom(3);
    const [shape, material] = [
      cone({ radius: 1, height: 4, segments: 8 }),
      new StandardMaterial({ color: '#14401c', roughness: 1 }),
    ];
    const cones = Array.from({ length: 400 }, () =>
      new Mesh(shape, material, { position: [100 * random() - 50, 2, -80 - 40 * random()] }).rotate(
        [0, 1, 0],
        6 * random(),
      ),
    );
    const sun = new DirectionalLight({ direction: [0, -Math.sin(0.175), Math.cos(0.175)] });
    const picture = await stage.draw(viewFrom(sceneOf([sun, ...cones], ON_BLACK), [0, 6, 0], [0, 2, -100]));
    expect(picture.count(([, green]) => green > 15)).toBeGreaterThan(1000);
    expect(picture.count(([red]) => red > 70)).toBe(0);
  });
});

describe.skipIf(CLIPS_LIGHT)('a clear canvas', () => {
  const PAGE = [240, 236, 228];
  /** As the browser composites it. */
  const onPage = (picture, page) => {
    const data = picture.data.map((value, at) =>
      at % 4 === 3 ? 255 : Math.round(value + page[at % 4] * (1 - picture.data[at | 3] / 255)),
    );
    return new Picture({ ...picture, data });
  };
  const drawBoth = async (nodes, options, effects = []) => {
    const scene = sceneOf(nodes, { background: null, ...options });
    const view = viewFrom(scene, [0, 0, 3], [0, 0, 0], { toneMapping: 'neutral', effects });
    const clear = await stage.draw(view);
    scene.background = PAGE.map(decode);
    return { clear, solid: await stage.draw(view) };
  };

  test('shows no dark rim around a white glow', async () => {
    const lamp = new Mesh(quad(), new UnlitMaterial({ color: grey(8) })).rotate([0, 0, 1], 0.3);
    const { clear, solid } = await drawBoth([lamp], {}, [bloom()]);
    const shown = onPage(clear, PAGE);
    expect(shown.count((pixel) => PAGE.some((level, c) => pixel[c] < level - 3))).toBe(0);
    expect(shown.differences(solid, 16)).toBe(0);
  });

  test('keeps the hue of light that is brighter than its alpha', async () => {
    const surface = 'void surface(inout Surface s) { s.color = 8.0 * s.uv.x * vec3(1.0, 0.9, 0.8); }';
    const { clear } = await drawBoth([panel({ surface, opacity: 0.12 })], {});
    for (let column = 16; column < 48; column++) {
      const [red, green, blue, alpha] = clear.rgba(column, 32);
      expect(red).toBeLessThanOrEqual(alpha);
      // In sRGB, that colour's green lies half way between its red and its blue.
      expect(Math.abs(green - (red + blue) / 2), `${[red, green, blue, alpha]}`).toBeLessThanOrEqual(2);
      expect(blue / red).toBeGreaterThan(0.85);
    }
  });
});

describe('the units of light', () => {
  function litScene(units) {
    const times = (color) => color.map((channel) => channel * units);
    const sky = new Texture({
      width: 2,
      height: 1,
      data: Float32Array.from([...times([0.1, 0.2, 0.4]), 1, ...times([0.3, 0.2, 0.1]), 1]),
    });
    const nodes = [
      new Mesh(plane({ size: 30 }), new StandardMaterial({ roughness: 0.3 })),
      new Mesh(
        sphere({ radius: 0.7 }),
        new StandardMaterial({ roughness: 0.2, emissive: times([2, 0, 0]) }),
        { position: [0, 1, 0] },
      ),
      new Mesh(quad(), new UnlitMaterial({ color: [0.2, 1, 0.2], blend: 'multiply' }), {
        position: [1, 1, 1],
      }),
      new Mirror({ size: 2, position: [-1.5, 1, -2] }),
      new DirectionalLight({ direction: [-1, -2, 1], intensity: units, shadows: true }),
      new PointLight({ position: [2, 1, 0], intensity: 2 * units, shadows: true }),
      new BillboardLight({ position: [0, 2, -6], intensity: 5 * units }),
    ];
    return sceneOf(nodes, {
      environment: sky,
      background: units < 1 ? times([0.1, 0.1, 0.3]) : sky,
      fog: { color: times(grey(0.3)), density: 0.02 },
    });
  }

  test.skipIf(CLIPS_LIGHT).each([683, 1e6, 1 / 683])(
    '%d times the light at that much less exposure is the same picture',
    async (units) => {
      const draw = (scene, exposure) =>
        stage.draw(
          viewFrom(scene, [0, 2, 5], [0, 1, 0], { exposure, toneMapping: 'neutral', effects: [bloom()] }),
        );
      const plain = litScene(1);
      if (units < 1) plain.background = [0.1, 0.1, 0.3];
      expect((await draw(litScene(units), 1 / units)).differences(await draw(plain, 1), 3)).toBeLessThan(4);
    },
  );

  test.skipIf(CLIPS_LIGHT)(
    "an HDR framebuffer holds the scene's own light, whatever the exposure",
    async () => {
      const framebuffer = new Framebuffer({ width: 4, height: 4, hdr: true });
      for (const exposure of [0, 0.01, 8]) {
        stage.engine.render(frontView(sceneOf([panel({ color: grey(0.5) })]), { framebuffer, exposure }));
        expectLight((await stage.read(framebuffer)).at(), 0.5);
      }
    },
  );

  test.skipIf(CLIPS_LIGHT).each([200_000, 2e8])("a sky's sun of %d gives all of its light", async (sun) => {
    const [width, height] = [256, 128];
    const data = new Float32Array(4 * width * height);
    // Four texels around +Z, on the horizon.
    for (const at of [0, 1, width, width + 1]) data.set([sun, sun, sun, 1], 4 * (63 * width + 191 + at));
    const white = (sun * 4 * (Math.PI / height) ** 2) / Math.PI;
    const scene = sceneOf([panel(new StandardMaterial({ specular: 0 }))], {
      environment: new Texture({ width, height, data }),
    });
    expectLight((await stage.draw(frontView(scene, { exposure: 0.5 / white }))).at(), 0.5, 3);
  });

  describe('a view whose exposure was never set', () => {
    const wall = () => panel(new StandardMaterial({ color: grey(0.5), specular: 0 }));
    const viewOf = (light, options) => frontView(sceneOf([wall(), light], { ambient: grey(0) }), options);

    test.each([
      ['a sun of 100,000 lux', () => new DirectionalLight({ intensity: 100_000 })],
      ['a sun of 683 lux', () => new DirectionalLight({ intensity: 683 })],
      ['a lamp of 54,000 cd', () => new PointLight({ intensity: 54_000, position: [0, 0, 6] })],
    ])('takes it from %s', async (_, createLight) => {
      const view = viewOf(createLight());
      expectLight((await stage.draw(view)).at(), 0.5, 2);
      expect(view.exposure).toBeLessThan(0.01);
      expectLight((await stage.draw(viewOf(createLight(), { exposure: 1 }))).at(), 1);
    });

    test.each([
      ['a bright sun', () => new DirectionalLight({ intensity: 30 })],
      ['a strong lamp far away', () => new PointLight({ intensity: 54_000, position: [0, 0, 200] })],
      ['a sun that is hidden', () => new DirectionalLight({ intensity: 100_000, visible: false })],
    ])('stays at 1 with %s', (_, createLight) => {
      const view = viewOf(createLight());
      stage.engine.render(view);
      expect(view.exposure).toBe(1);
    });
  });
});

test.each([
  [
    'street lamps in their housings',
    () => [0, 1, 2].map((i) => new PointLight({ intensity: 100, position: [4 * i, 5, 0] })),
  ],
  [
    'floodlights in their housings',
    () => [0, 1, 2].map((i) => new PointLight({ intensity: 5000, position: [4 * i, 9, 0] })),
  ],
])('%s leave the exposure at 1', (_, makeLamps) => {
  const lamps = makeLamps();
  for (const lamp of lamps) lamp.add(new Mesh(sphere({ radius: 0.2 }), new StandardMaterial()));
  const view = frontView(sceneOf([...lamps, new Mesh(plane({ size: 60 }), new StandardMaterial())]));
  stage.engine.sceneManager.update(view);
  expect(view.exposure).toBe(1);
});

test('a bright spot light lowers the exposure only for what it points at', () => {
  const spot = new SpotLight({ intensity: 40_000, angle: 0.5, position: [0, 0, -2] });
  const view = frontView(sceneOf([spot, new Mesh(sphere(), new StandardMaterial())]));
  stage.engine.sceneManager.update(view);
  expect(view.exposure).toBe(1);
  spot.direction = [0, 0, 1];
  stage.engine.sceneManager.update(view);
  expect(view.exposure).toBeCloseTo((4 * Math.PI) / 40_000, 6);
});
