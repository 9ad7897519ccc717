import { describe, expect, test } from 'vitest';
import {
  box,
  DirectionalLight,
  Geometry,
  Mesh,
  OrthographicCamera,
  plane,
  PointLight,
  quad,
  ShadowMaterial,
  sphere,
  ssao,
  StandardMaterial,
  Texture,
} from 'scengine-ts';
import { charlie, charlieAlbedo, ggx, halfway, schlick, thinFilm, unit } from '../support/brdf-extensions.js';
import {
  decode,
  encode,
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

const stage = sharedStage({ width: 65 });
const DARK = { background: '#000', ambient: '#000' };
const texel = (...rgba) => new Texture(pixelsOf(1, rgba));
const cosineOf = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

/** What a surface that faces +Z shows to an eye, under a sun of one lux, or a lamp that gives as much. */
async function reflected(options, eye, light, isLamp = false) {
  const source = isLamp
    ? new PointLight({ position: light.map((value) => 100 * value), intensity: 1e4, range: 1e4 })
    : new DirectionalLight({ direction: light.map((value) => -value), intensity: 1 });
  const view = frontView(sceneOf([panel(new StandardMaterial(options)), source], DARK), { exposure: 1 });
  view.camera = new OrthographicCamera({ position: eye.map((value) => 5 * value), height: 0.2 }).lookAt([
    0, 0, 0,
  ]);
  return (await stage.draw(view)).at();
}

describe.each([false, true])('under a light (a lamp: %s)', (isLamp) => {
  const eye = unit([0.8, 0.2, 0.7]);
  const light = unit([-0.5, 0.3, 0.8]);
  const fresnel = (f0) => schlick(f0, cosineOf(eye, halfway(eye, light)));

  test.each([1, 1.33, 2.42, 0])('an ior of %s sets the reflectance', async (ior) => {
    const expected = fresnel(((ior - 1) / (ior + 1)) ** 2) * ggx(eye, light, 0.36) * light[2];
    expectLight(await reflected({ color: '#000', roughness: 0.6, ior }, eye, light, isLamp), expected, 1.5);
  });

  test('sheen lies over a base that it dims', async () => {
    const [from, to] = [unit([0.9, 0.1, 0.35]), unit([0.7, -0.4, 0.6])];
    const sheenColor = [1, 0.5, 0];
    const left = 1 - Math.max(charlieAlbedo(from, 0.6), charlieAlbedo(to, 0.6));
    const expected = sheenColor.map(
      (channel) => (channel * charlie(from, to, 0.6) + (left * 0.5) / Math.PI) * to[2],
    );
    const base = { color: [0.5, 0.5, 0.5], specular: 0 };
    const maps = {
      sheenColorMap: texel(255, encode(0.5) + 0.5, 0, 0),
      sheenRoughnessMap: texel(0, 0, 0, 153),
    };
    expectLight(await reflected({ ...base, sheenColor, sheenRoughness: 0.6 }, from, to, isLamp), expected, 2);
    expectLight(
      await reflected({ ...base, sheenColor: '#fff', sheenRoughness: 1, ...maps }, from, to, isLamp),
      expected,
      2,
    );
  });

  test.each([0, 1])('a film colours the reflection, at a metallic of %s', async (metallic) => {
    const options = { color: [0.3, 0.3, 0.3], metallic, roughness: 0.5, iridescence: 1, iridescenceIor: 1.8 };
    const film = thinFilm(metallic ? 0.3 : 0.04, 1.8, 280, eye[2]);
    const diffuse = ((1 - metallic) * (1 - Math.max(...film)) * 0.3) / Math.PI;
    const expected = film.map((channel) => (diffuse + channel * ggx(eye, light, 0.25)) * light[2]);
    const maps = { iridescenceMap: texel(255, 0, 0, 255), iridescenceThicknessMap: texel(0, 153, 0, 255) };
    expectLight(
      await reflected({ ...options, iridescenceThicknessMaximum: 280 }, eye, light, isLamp),
      expected,
      2,
    );
    expectLight(await reflected({ ...options, ...maps }, eye, light, isLamp), expected, 2);
  });

  test('anisotropy roughens the direction that its rotation and its map give', async () => {
    const options = { metallic: 1, roughness: 0.5, anisotropy: 0.7 };
    const rougher = 0.25 + 0.75 * 0.49;
    const turned = (angle, [x, y, z]) => [
      x * Math.cos(angle) + y * Math.sin(angle),
      y * Math.cos(angle) - x * Math.sin(angle),
      z,
    ];
    const expected = (angle) => ggx(turned(angle, eye), turned(angle, light), rougher, 0.25) * light[2];
    for (const anisotropyRotation of [0, 0.9])
      expectLight(
        await reflected({ ...options, anisotropyRotation }, eye, light, isLamp),
        expected(anisotropyRotation),
        2,
      );
    const mapped = { ...options, anisotropyRotation: 0.4, anisotropyMap: texel(255, 255, 255, 255) };
    expectLight(await reflected(mapped, eye, light, isLamp), expected(0.4 + Math.PI / 4), 2);
  });

  test('rough glass glows with a light behind it, and has no diffuse light', async () => {
    const glass = { color: [1, 0.5, 0.25], transmission: 1, roughness: 0.6, specular: 0 };
    const expected = glass.color.map((channel) => channel * ggx(eye, light, 0.36) * light[2]);
    expectLight(await reflected(glass, eye, [light[0], light[1], -light[2]], isLamp), expected, 2);
    expectColor(await reflected(glass, eye, light, isLamp), 0);
  });
});

test.each([
  { sheenColor: '#fff', sheenRoughness: 0 },
  { sheenColor: '#fff', sheenRoughness: 1, metallic: 1 },
  { iridescence: 1, iridescenceIor: 2.2 },
  { iridescence: 1, metallic: 1 },
  { anisotropy: 1, metallic: 1 },
  { ior: 3 },
  { transmission: 1, thickness: 0.5, dispersion: 5 },
  { transmission: 0.6, clearcoat: 1, sheenColor: '#fff', sheenRoughness: 0.4, doubleSided: true },
])('in a white furnace, a ball of %o makes no light', async (options) => {
  const grey = [0.5, 0.5, 0.5];
  for (const roughness of [0, 0.5, 1]) {
    const ball = new Mesh(sphere({ radius: 0.9 }), new StandardMaterial({ roughness, ...options }));
    const picture = await stage.draw(frontView(sceneOf([ball], { background: grey, ambient: grey })));
    expect(picture.count((rgba) => Math.max(...rgba.subarray(0, 3)) > encode(0.5) + 1.5)).toBe(0);
    // A film's brightest channel takes its share from all three.
    if (!options.iridescence) expectLight(picture.at(), 0.5, 2);
  }
});

test('a light map takes the place of ambient light, on the second UV set', async () => {
  const { positions, indices, uvs } = quad({ size: 2 });
  const geometry = new Geometry({
    positions,
    indices,
    uvs,
    uvs2: uvs.map((value, i) => (i % 2 ? value : 1 - value)),
  });
  const lightMap = new Texture(pixelsOf(2, [255, 0, 0, 255], [0, 128, 0, 255]), { filter: 'nearest' });
  const mesh = new Mesh(geometry, new StandardMaterial({ color: [0.5, 0.5, 0.5], specular: 0, lightMap }));
  const view = frontView(sceneOf([mesh], { ambient: '#00f' }));
  const picture = await stage.draw(view);
  expectLight(picture.at(0.25), [0, 0.5 * decode(128), 0]);
  expectLight(picture.at(0.75), [0.5, 0, 0]);
  mesh.material.lightMap = null;
  expectLight((await stage.draw(view)).at(), [0, 0, 0.5]);
});

test('materials that differ in their numbers and in maps of one size share a draw', async () => {
  const meshes = Array.from({ length: 5 }, (_, i) => {
    const material = new StandardMaterial({
      color: '#000',
      specular: 0,
      sheenColor: '#fff',
      sheenRoughness: 1,
      iridescenceIor: 1 + i,
      sheenColorMap: texel(60 * i, 0, 0, 255),
    });
    return panel(material, { position: [0.4 * (i - 2), 0, 0], scale: 0.2 });
  });
  const view = frontView(sceneOf(meshes, { ambient: '#fff' }));
  const picture = await stage.draw(view);
  expect(stage.engine.stats.drawCalls).toBe(2);
  for (const i of meshes.keys())
    expectLight(picture.at(0.1 + 0.2 * i), [decode(60 * i) * charlieAlbedo([0, 0, 1], 1), 0, 0], 4);
});

describe('a ShadowMaterial', () => {
  function standing(lights, options) {
    const floor = new Mesh(plane({ size: 20 }), new ShadowMaterial({ opacity: 0.5 }));
    const block = new Mesh(box(), new StandardMaterial(), { position: [0, 0.5, 0] });
    return viewFrom(sceneOf([floor, block, ...lights], { background: null }), [0, 4, 4], [0, 0, 0], options);
  }
  const rgbaAt = (view, picture, point) =>
    picture.rgba(...project(view, picture, point).map((share) => Math.floor(share * picture.width)));

  test.each([
    ['sun', () => new DirectionalLight({ direction: [1, -0.6, 0], shadows: true })],
    ['lamp', () => new PointLight({ position: [-4, 2.8, 0], intensity: 50, shadows: true })],
  ])('is clear but for the shadow of a %s', async (_, light) => {
    const view = standing([light()]);
    const picture = await stage.draw(view);
    expectColor(rgbaAt(view, picture, [1.3, 0, 0]), [0, 0, 0, 127.5]);
    expect(rgbaAt(view, picture, [-1.3, 0, 0])).toEqual([0, 0, 0, 0]);
  });

  test.each([1, 0.1])('shows the tint of a shadow of glass on a background of %s', async (level) => {
    const view = standing([new DirectionalLight({ direction: [1, -0.6, 0], shadows: true })]);
    view.scene.background = [level, level, level];
    view.scene.children[1].material = new StandardMaterial({ transmission: 1, color: [1, 0.5, 0] });
    const picture = await stage.draw(view);
    expectLight(
      rgbaAt(view, picture, [1.3, 0, 0]),
      [1, 0.5, 0].map((channel) => level * (0.5 + 0.5 * 0.875 * channel)),
      2,
    );
  });

  test('shows ambient occlusion', async () => {
    const view = standing([], { effects: [ssao()] });
    const picture = await stage.draw(view);
    expect(rgbaAt(view, picture, [0, 0, 0.65])[3]).toBeGreaterThan(20);
    expect(rgbaAt(view, picture, [1.7, 0, 1.5])[3]).toBeLessThan(2);
  });
});
