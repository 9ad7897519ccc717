import { describe, expect, test, vi } from 'vitest';
import { DirectionalLight, Geometry, Mesh, quad, StandardMaterial, Texture } from 'scengine-ts';
import {
  createStage,
  decode,
  expectColor,
  expectLight,
  frontView,
  panel,
  pixelsOf,
  sceneOf,
  sharedStage,
} from '../support/stage.js';

const stage = sharedStage();
const solid = (...rgb) => new Texture(pixelsOf(1, [...rgb, 255]));
const unit = (v) => v.map((value) => value / Math.hypot(...v));
const TOWARDS_SUN = unit([0.5, 0.3, 0.8]);
const lambert = (normal) => unit(normal).reduce((sum, value, i) => sum + value * TOWARDS_SUN[i], 0);

function sunlit(mesh) {
  const sun = new DirectionalLight({ direction: TOWARDS_SUN.map((value) => -value) });
  return stage.draw(frontView(sceneOf([mesh, sun], { ambient: [0, 0, 0] }), { antialias: false }));
}

/** Two quads side by side. The image is upright on the left and mirrored on the right. */
function butterfly(withTangents) {
  const sides = [-1, 1];
  return new Geometry({
    positions: sides.flatMap((x) => [x, 1, 0, x, -1, 0, 0, -1, 0, 0, 1, 0]),
    normals: Array(8).fill([0, 0, 1]).flat(),
    uvs: sides.flatMap(() => [0, 0, 0, 1, 1, 1, 1, 0]),
    tangents: withTangents ? sides.flatMap((x) => Array(4).fill([-x, 0, 0, -x]).flat()) : undefined,
    indices: [0, 1, 2, 0, 2, 3, 4, 6, 5, 4, 7, 6],
  });
}

describe.each([false, true])('with tangents %s', (withTangents) => {
  const geometry = butterfly(withTangents);

  test('a flat normal map leaves no seam on a shiny quad with mirrored UVs', async () => {
    const shiny = (normalMap) => {
      const sun = new DirectionalLight({ direction: [0.08, 0.03, -1], intensity: 0.01 });
      const mesh = new Mesh(geometry, new StandardMaterial({ metallic: 1, roughness: 0.2, normalMap }));
      return stage.draw(frontView(sceneOf([mesh, sun], { ambient: [0, 0, 0] }), { antialias: false }));
    };
    const mapped = await shiny(solid(128, 128, 255));
    expect(mapped.at()[0]).toBeGreaterThan(40);
    expect(mapped.differences(await shiny(null), 0)).toBe(0);
  });

  test('a normal map tilts along the image: on mirrored UVs, a mirrored mesh and a back face', async () => {
    const material = new StandardMaterial({
      specular: 0,
      doubleSided: true,
      normalMap: solid(179, 204, 212),
    });
    const [x, y, z] = [51, 76, 84];
    const front = await sunlit(new Mesh(geometry, material));
    expectLight(front.at(0.25), lambert([x, y, z]));
    expectLight(front.at(0.75), lambert([-x, y, z]));
    expect((await sunlit(new Mesh(geometry, material, { scale: [-1, 1, 1] }))).differences(front)).toBe(0);
    // From behind, the same relief is seen inside out.
    expectLight(
      (await sunlit(new Mesh(geometry, material).rotate([0, 1, 0], Math.PI))).at(0.25),
      lambert([-x, -y, z]),
    );
    material.normalScale = 0.5;
    expectLight((await sunlit(new Mesh(geometry, material))).at(0.25), lambert([x / 2, y / 2, z]));
  });
});

test('a bump map is height in metres, on mirrored UVs and a back face too', async () => {
  const ramp = Array.from({ length: 64 }, (_, i) => [24 * (i % 8) + 8 * (i >> 3), 0, 0, 255]);
  const material = new StandardMaterial({
    specular: 0,
    doubleSided: true,
    bumpScale: 0.5,
    bumpMap: new Texture(pixelsOf(8, ...ramp)),
  });
  // The image is 1 m wide and 2 m high, and rises to its right and towards its bottom.
  const [alongU, alongV] = [(0.5 * 8 * 24) / 255, (0.5 * 8 * 8) / 255 / 2];
  const front = await sunlit(new Mesh(butterfly(false), material));
  expectLight(front.at(0.25), lambert([-alongU, alongV, 1]));
  expectLight(front.at(0.75), lambert([alongU, alongV, 1]));
  const back = await sunlit(new Mesh(butterfly(false), material).rotate([0, 1, 0], Math.PI));
  expectLight(back.at(0.25), lambert([alongU, -alongV, 1]));
});

test('metal-roughness and specular maps multiply their numbers, from the right channels', async () => {
  const maps = { metalRoughnessMap: solid(9, 153, 102), specularMap: solid(51, 9, 9) };
  const color = [0.1, 0.05, 0];
  const mapped = await sunlit(panel(new StandardMaterial({ color, ...maps, roughness: 0.9, metallic: 0.5 })));
  expectColor(
    mapped.at(),
    (
      await sunlit(panel(new StandardMaterial({ color, roughness: 0.54, metallic: 0.2, specular: 0.2 })))
    ).at(),
    0,
  );
});

test('occlusion darkens only ambient light, and an emissive map is sRGB', async () => {
  const material = new StandardMaterial({
    specular: 0,
    occlusionMap: solid(51, 9, 9),
    emissiveMap: solid(0, 0, 128),
  });
  const view = frontView(
    sceneOf([panel(material), new DirectionalLight({ color: [0, 0.3, 0] })], { ambient: [0.5, 0.5, 0] }),
  );
  expectLight((await stage.draw(view)).at(), [0.1, 0.4, decode(128)]);
  Object.assign(material, { occlusionStrength: 0.5, emissive: [1, 1, 2] });
  expectLight((await stage.draw(view)).at(), [0.3, 0.6, 2 * decode(128)]);
});

test('each map has its own UV set and transform, and each axis its own wrapping', async () => {
  const corners = new Texture(
    pixelsOf(2, [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 255]),
    { filter: 'nearest', wrap: ['repeat', 'clamp'] },
  );
  const { positions, indices, uvs } = quad({ size: 2 });
  const geometry = new Geometry({ positions, indices, uvs, uvs2: uvs.map(() => 0.25) });
  const surface = 'uniform float gain; void surface(inout Surface s) { s.color *= gain; }';
  const material = new StandardMaterial({ map: corners, specular: 0, surface, uniforms: { gain: 0.5 } });
  const view = frontView(sceneOf([new Mesh(geometry, material)], { ambient: [1, 1, 1] }));
  // At the UV (0.25, 0.75).
  for (const [map, expected] of [
    [{ offset: [1.5, -5] }, [0, 0.5, 0]],
    [{ scale: [1, 0.5] }, [0.5, 0, 0]],
    [{ rotation: Math.PI / 2, offset: [0, 0.5] }, [0, 0.5, 0]],
    [{ uvSet: 1 }, [0.5, 0, 0]],
  ]) {
    material.mapTransforms = { map, emissiveMap: { offset: [0.5, 0] } };
    expectLight((await stage.draw(view)).at(0.25, 0.75), expected);
  }
});

test('specularColor tints a non-metal, and a clear coat adds its own sheen', async () => {
  const material = new StandardMaterial({
    color: [0, 0, 0],
    roughness: 0,
    specularColor: [5, 1, 0],
    specularMap: new Texture(pixelsOf(1, [0, 0, 0, 255])),
    specularChannel: 'a',
  });
  const view = frontView(sceneOf([panel(material)], { ambient: [1, 1, 1] }));
  expectLight((await stage.draw(view)).at(), [0.2, 0.04, 0]);
  Object.assign(material, { clearcoat: 0.5, emissive: [0, 0, 0.5] });
  expectLight(
    (await stage.draw(view)).at(),
    [0.2, 0.04, 0.5].map((light) => 0.98 * light + 0.02),
  );
});

test('where a material has more maps than the device has units, the least important go, with a warning', async () => {
  const canvas = document.createElement('canvas');
  const gl = canvas.getContext('webgl2', { antialias: false, depth: false });
  const real = gl.getParameter.bind(gl);
  gl.getParameter = (name) => (name === gl.MAX_TEXTURE_IMAGE_UNITS ? 16 : real(name));
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const [white, flat] = [solid(255, 255, 255), solid(128, 128, 255)];
  const maps = [
    'metalRoughness',
    'emissive',
    'occlusion',
    'bump',
    'specular',
    'clearcoat',
    'clearcoatRoughness',
    'specularColor',
  ].map((name) => [`${name}Map`, white]);
  const material = new StandardMaterial({
    ...Object.fromEntries(maps),
    map: solid(0, 255, 0),
    normalMap: flat,
    clearcoatNormalMap: flat,
    clearcoat: 1,
    emissive: [0, 0, 0],
  });
  const picture = await createStage({ canvas }).draw(frontView(sceneOf([panel(material)])));
  expect(picture.at()[1]).toBeGreaterThan(140);
  expect(warn.mock.calls).toEqual([
    [expect.stringContaining('without clearcoatRoughnessMap, clearcoatNormalMap, specularColorMap')],
  ]);
  warn.mockRestore();
});
