import { expect, test } from 'vitest';
import {
  box,
  DirectionalLight,
  Mesh,
  plane,
  PointLight,
  sphere,
  StandardMaterial,
  Texture,
} from 'scengine-ts';
import { seededRandom } from '../support/random.js';
import {
  decode,
  expectColor,
  expectLight,
  frontView,
  panel,
  pixelsOf,
  project,
  sceneOf,
  sharedStage,
  viewFrom,
} from '../support/stage.js';

const stage = sharedStage({ width: 100 });
const DARK = { background: '#000', ambient: '#000' };
const glass = (options) => new StandardMaterial({ transmission: 1, roughness: 0, specular: 0, ...options });
const at = (z, options) => ({ position: [0, 0, z], ...options });
const wall = (color = '#fff') => panel({ color }, at(-3));
/** Its red, green and blue rise from 0 at x = -1 to 1 at x = 1. */
const ramp = () => panel({ surface: 'void surface(inout Surface s) { s.color = vec3(s.uv.x); }' }, at(-3));
const draw = (nodes, scene = DARK, options = {}) => stage.draw(frontView(sceneOf(nodes, scene), options));

test.each([true, false])(
  'thin glass tints what is behind it, less what it reflects (antialias %s)',
  async (antialias) => {
    const color = [0.9, 0.5, 0.2];
    const picture = await draw(
      [wall([0.8, 0.8, 0.8]), panel(glass({ color, specular: 1, transmission: 0.75 }))],
      DARK,
      { antialias },
    );
    expectLight(
      picture.at(),
      color.map((channel) => 0.8 * channel * 0.75 * 0.96),
      1.5,
    );
  },
);

test('its map, metal and opacity each leave a part that is not glass', async () => {
  const transmissionMap = new Texture(pixelsOf(2, [255, 0, 0, 255], [0, 0, 0, 255]), { filter: 'nearest' });
  const mapped = await draw([wall(), panel(glass({ transmissionMap }))]);
  expect([mapped.at(0.25), mapped.at(0.75)]).toEqual([
    [255, 255, 255],
    [0, 0, 0],
  ]);
  expectLight((await draw([wall(), panel(glass({ metallic: 0.5 }))])).at(), 0.5);
  expectLight((await draw([wall(), panel(glass({ color: '#f00', opacity: 0.5 }))])).at(), [1, 0.5, 0.5]);
});

test('a volume absorbs by Beer’s law, over its thickness in the world', async () => {
  const attenuationColor = [0.8, 0.5, 0.1];
  const material = glass({ thickness: 0.5, attenuationColor, attenuationDistance: 0.75 });
  expectLight(
    (await draw([wall(), panel(material, { scale: 3 })])).at(),
    attenuationColor.map((channel) => channel ** 2),
    1.5,
  );
  material.thicknessMap = new Texture(pixelsOf(1, [0, 127.5, 0, 255]));
  expectLight((await draw([wall(), panel(material, { scale: 3 })])).at(), attenuationColor, 1.5);
});

test.each([0, 20])('a volume bends by Snell’s law, with a dispersion of %s', async (dispersion) => {
  const tilt = 0.9;
  const slab = panel(glass({ thickness: 1, ior: 1.6, dispersion })).rotate([0, 1, 0], tilt);
  const picture = await draw([ramp(), slab]);
  // The normal leans to +X, so the ray is bent towards -X.
  const shift = (ior) => -Math.sin(tilt - Math.asin(Math.sin(tilt) / ior));
  const spread = 0.025 * 0.6 * dispersion;
  expectLight(
    picture.at(),
    [1.6 - spread, 1.6, 1.6 + spread].map((ior) => 0.505 + shift(ior) / 2),
    1.5,
  );
});

test('rough glass blurs an edge, the more the rougher, and not at an ior of 1', async () => {
  const widthAt = async (options) => {
    const picture = await draw([panel({}, { position: [1, 0, -3] }), panel(glass(options))]);
    return picture.count(([red]) => decode(red) > 0.1 && decode(red) < 0.9) / picture.height;
  };
  const widths = [await widthAt({}), await widthAt({ roughness: 0.5 }), await widthAt({ roughness: 0.7 })];
  expect(widths[0]).toBe(0);
  expect(widths[1]).toBeGreaterThan(3);
  expect(widths[2]).toBeGreaterThan(2 * widths[1]);
  expect(await widthAt({ roughness: 0.7, ior: 1 })).toBe(0);
});

test.each([{}, { roughness: 0.3 }, { thickness: 0.1 }])(
  'glass of %o takes its place among things that blend',
  async (options) => {
    const nodes = [
      wall([0.8, 0.8, 0.8]),
      panel({ color: '#f00', opacity: 0.5 }, at(-2)),
      panel(glass({ color: [0.5, 1, 1], ...options }), at(-1)),
      panel({ color: [0, 0.2, 0], blend: 'additive' }, at(0)),
      panel(glass({ color: [1, 0.5, 0.25], ...options }), at(1)),
      panel({ color: '#00f', opacity: 0.25 }, at(2)),
    ];
    const expected = [0.75 * 0.45, 0.75 * 0.3, 0.75 * 0.1 + 0.25];
    for (const order of [nodes, nodes.toReversed()]) expectLight((await draw(order)).at(), expected, 2);
  },
);

test('a pane that crosses glass shows in front of it and through it', async () => {
  const pane = panel({ color: '#fff', opacity: 0.5 }).rotate([0, 1, 0], 0.6);
  const picture = await draw([pane, panel(glass({ color: [1, 0.5, 0], thickness: 0.01 }))]);
  expectLight(picture.at(0.3), 0.5, 2);
  expectLight(picture.at(0.7), [0.5, 0.25, 0], 2);
});

test('any number of plain windows show through each other', async () => {
  const material = glass({ color: [0.9, 0.9, 0.9] });
  const panes = Array.from({ length: 12 }, (_, i) => panel(material, at(0.1 * i)));
  expectLight((await draw([wall(), ...panes])).at(), 0.9 ** 12, 2);
});

test('a crowd of glass takes a few draws', async () => {
  const random = seededRandom(1);
  const ball = sphere({ radius: 0.06 });
  const balls = Array.from(
    { length: 300 },
    () =>
      new Mesh(ball, glass({ thickness: random(), ior: 1 + random() }), {
        position: [0, 1, 2].map(() => 2 * random() - 1),
      }),
  );
  await draw([wall(), ...balls]);
  expect(stage.engine.stats.drawCalls).toBeLessThan(10);
});

test('fog counts once for each metre, in front of glass and behind it', async () => {
  const scene = { ...DARK, fog: { color: [0, 0, 0.5], density: 0.05 } };
  const plain = await draw([wall()], scene);
  expectColor((await draw([wall(), panel(glass({ thickness: 0.1 }))], scene)).at(), plain.at(), 1.5);
});

test.each([{}, { thickness: 0.3, roughness: 0.4 }])(
  'on a clear canvas, the page shows through glass of %o',
  async (options) => {
    const picture = await draw([panel(glass({ color: [0.5, 0.5, 0.5], ...options }))], {
      ...DARK,
      background: null,
    });
    expectColor(picture.rgba(50, 50), [0, 0, 0, 127.5], 1.5);
  },
);

test("it holds where the scene is drawn in a part of the view's images", async () => {
  const view = frontView(sceneOf([ramp(), panel(glass({ thickness: 0.1, roughness: 0.3 }))], DARK), {
    resolutionScale: 'auto',
  });
  view._governor.scale = 0.6;
  const picture = await stage.draw(view);
  for (const x of [0.2, 0.5, 0.9]) expectLight(picture.at(x, 0.9), x, 3);
});

test.each([
  ['sun', () => new DirectionalLight({ direction: [1, -1, 0], intensity: 3, shadows: true })],
  ['lamp', () => new PointLight({ position: [-6, 6, 0], intensity: 200, shadows: true })],
])('its shadow under a %s is light and tinted, and follows its colour', async (_, light) => {
  const material = glass({ color: [1, 0.5, 0.1] });
  const slab = new Mesh(box({ size: [1.2, 0.05, 1.2] }), material, { position: [-1.5, 1.5, 0] });
  const floor = new Mesh(plane({ size: 8 }), new StandardMaterial({ specular: 0 }));
  const view = viewFrom(sceneOf([floor, slab, light()], DARK), [1, 4, 1], [0, 0, 0], { exposure: 1 });
  const shade = async () => {
    const picture = await stage.draw(view);
    return picture.at(...project(view, picture, [0, 0, 0])).map(decode);
  };
  slab.castShadows = false;
  const [open] = await shade();
  slab.castShadows = true;
  // The map has 16 steps of coverage.
  (await shade()).forEach((channel, i) => expect(channel / open).toBeCloseTo(0.875 * material.color[i], 1));
  // A map's colours fall where the light takes them. The top's u runs along x.
  const map = new Texture(pixelsOf(2, [255, 0, 0, 255], [0, 255, 0, 255]), { filter: 'nearest' });
  slab.geometry = plane({ size: 1.2 });
  Object.assign(material, { color: '#fff', map });
  const picture = await stage.draw(view);
  const brightestAt = (x) => {
    const rgb = picture.at(...project(view, picture, [x, 0, 0]));
    return rgb.map((level) => level > 50);
  };
  expect([brightestAt(-0.3), brightestAt(0.3)]).toEqual([
    [true, false, false],
    [false, true, false],
  ]);
  material.map = null;
  material.color = [0.1, 0.2, 0.5];
  (await shade()).forEach((channel, i) => expect(channel / open).toBeCloseTo(0.875 * material.color[i], 1));
});

test('double-sided thick glass shows what blends inside it', async () => {
  const bottle = new Mesh(sphere({ radius: 0.9 }), glass({ thickness: 0.01, doubleSided: true }));
  const wine = new Mesh(sphere({ radius: 0.5 }), glass({ color: '#f00', thickness: 0.01 }));
  expectLight((await draw([wall(), bottle, wine])).at(), [1, 0, 0], 2);
});

test('small beads do not use up the backdrops that a large glass needs', async () => {
  const beads = [0, 1, 2, 3, 4].map((i) =>
    panel(glass({ thickness: 0.01 }), { position: [0.85, 0.85, 3 + i / 2], scale: 0.1 }),
  );
  const far = panel(glass({ thickness: 0.01 }), at(-2, { scale: 0.5 }));
  const pane = panel({ color: '#f00', opacity: 0.5 }, at(-1, { scale: 0.4 }));
  const near = panel(glass({ thickness: 0.01 }), { scale: 0.4 });
  expectLight((await draw([wall(), far, pane, near, ...beads])).at(), [1, 0.5, 0.5], 2);
});

test.each([
  () => new DirectionalLight({ direction: [0, -1, -0.2], shadows: true }),
  () => new PointLight({ position: [0, 8, 1.6], intensity: 200, shadows: true }),
])('what lies between the light and glass is not tinted by it', async (light) => {
  const table = new Mesh(box({ size: [4, 0.05, 4] }), glass({ color: '#f00' }));
  const book = new Mesh(box({ size: [2, 0.1, 2] }), new StandardMaterial({ specular: 0 }), {
    position: [0, 0.08, 0],
  });
  const veil = new Mesh(plane({ size: 1 }), new StandardMaterial({ opacity: 0.5 }), {
    position: [0, 2, 0.4],
  });
  const view = viewFrom(sceneOf([table, book, veil, light()], DARK), [3, 2, 0], [0, 0.13, 0], {
    exposure: 1,
  });
  const [red, green] = (await stage.draw(view)).at();
  expect(red).toBeGreaterThan(100);
  expect(green).toBeCloseTo(red, -0.5);
});
