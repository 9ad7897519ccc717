import { describe, expect, test } from 'vitest';
import {
  box,
  colorGrade,
  DirectionalLight,
  Filter,
  Geometry,
  loadTexture,
  Mesh,
  Mirror,
  plane,
  PointLight,
  quad,
  StandardMaterial,
  Texture,
  UnlitMaterial,
} from 'scengine-ts';
import { serve } from '../loaders/support.js';
import { expectError } from '../support/errors.js';
import {
  decode,
  expectColor,
  expectLight,
  frontView,
  lightAt,
  panel,
  pixelsOf,
  sceneOf,
  sharedStage,
  viewFrom,
} from '../support/stage.js';

const stage = sharedStage();
const draw = (...nodes) => stage.draw(frontView(sceneOf(nodes)));
const surface = (body, before = '') => `${before} void surface(inout Surface s) { ${body} }`;

describe("users' shaders", () => {
  test('worldOffset moves meshes one way, however they are turned and scaled, and their shadows too', async () => {
    const vertex = 'void vertex(inout Vertex v) { v.worldOffset.x += 0.5; }';
    const material = new UnlitMaterial({ vertex, boundsPadding: 2 });
    const moved = await draw(new Mesh(quad(), material, { scale: 0.5 }).rotate([0, 0, 1], Math.PI / 2));
    expect(
      moved.differences(
        await draw(new Mesh(quad({ size: 0.5 }), new UnlitMaterial(), { position: [0.5, 0, 0] })),
      ),
    ).toBe(0);

    const caster = new Mesh(box({ size: 0.4 }), material, { position: [0, 4, 0] }).rotate([0, 1, 0], Math.PI);
    const floor = new Mesh(plane({ size: 9 }), new StandardMaterial());
    const sun = new DirectionalLight({ direction: [0, -1, 0], shadows: true });
    const view = viewFrom(sceneOf([caster, floor, sun], { ambient: '#000' }), [0, 2, 1], [0, 0, 0]);
    const picture = await stage.draw(view);
    expect([0.5, -0.5].map((x) => Math.round(lightAt(view, picture, [x, 0, 0])))).toEqual([0, 1]);
  });

  test('worldPosition and uv2 can be read in both stages', async () => {
    const { positions, indices } = quad({ size: 2 });
    const geometry = new Geometry({ positions, indices, uvs2: Array(4).fill([0.25, 0.5]).flat() });
    const material = new UnlitMaterial({
      vertex:
        'void vertex(inout Vertex point) { point.custom.xy = vec2(point.worldPosition.z / 1000.0, point.uv2.x); }',
      surface: surface('s.color = vec3(s.worldPosition.x - 700.0, s.custom.x, s.custom.y + s.uv2.y);'),
    });
    const view = frontView(sceneOf([new Mesh(geometry, material, { position: [700, 0, 300] })]));
    view.camera.setPosition([700, 0, 310]);
    expectLight((await stage.draw(view)).rgba(24, 9).slice(0, 3), [8.5 / 16, 0.3, 0.75]);
  });

  test('what blends reads the depth and the light of the opaque scene behind it, at any exposure and scale', async () => {
    const water = panel({
      blend: 'alpha',
      surface: surface(
        's.color = vec3(sceneColor(vec2(1.0 - s.screenUv.x, s.screenUv.y)).r, (sceneDepth(s.screenUv) - s.depth) / 10.0, s.depth / 40.0);',
      ),
    });
    const behind = [
      panel({ color: [0.4, 0, 0] }, { position: [-1, 0, -2] }),
      panel({ color: [0.1, 0, 0] }, { position: [1, 0, -4] }),
    ];
    for (const options of [{}, { exposure: 2, resolutionScale: 0.5, antialias: false }]) {
      const picture = await stage.draw(frontView(sceneOf([water, ...behind]), options));
      const exposed = (color) => color.map((value) => value * (options.exposure ?? 1));
      expectLight(picture.at(0.25), exposed([0.1, 0.2, 0.25]), 2);
      expectLight(picture.at(0.75), exposed([0.4, 0.4, 0.25]), 2);
    }
  });

  test('water that reads the scene casts no shadow, and an opaque material may not read it', async () => {
    const water = new StandardMaterial({
      blend: 'alpha',
      surface: surface('s.alpha = step(9.0, sceneDepth(s.screenUv) - s.depth);'),
    });
    const sun = new DirectionalLight({ direction: [0, 0, -1], shadows: true });
    const scene = sceneOf(
      [panel(new StandardMaterial({ specular: 0 })), panel(water, { position: [0, 0, 1] }), sun],
      { ambient: '#000' },
    );
    expectColor((await stage.draw(frontView(scene))).at(), 255);
    water.blend = 'opaque';
    expectError(() => stage.engine.render(frontView(scene)), 'INVALID_ARGUMENT', 'sceneDepth', 'blend');
  });

  test('toLinear decodes, and code that has its own things of these names keeps them', async () => {
    expectColor(
      (await draw(panel({ surface: surface('s.color = toLinear(vec4(0.2, 0.5, 0.8, 1)).rgb;') }))).at(),
      [51, 127.5, 204],
    );
    const own =
      'uniform float sceneDepth; vec3 toLinear(vec3 c) { return c; } vec3 sceneColor(float x) { return vec3(x); }';
    const picture = await draw(
      panel({
        surface: surface('s.color = toLinear(sceneColor(sceneDepth));', own),
        uniforms: { sceneDepth: 0.5 },
      }),
    );
    expectLight(picture.at(), 0.5);
    const effects = [new Filter({ source: 'vec4 pixel(vec2 uv) { return toLinear(screen(uv)); }' })];
    expectColor(
      (await stage.draw(frontView(sceneOf([panel({ color: '#808080' })]), { effects }))).at(),
      255 * decode(128),
    );
  });

  test('array and 3D samplers read a texture with depth, of pixels or of a tall image', async () => {
    const { data } = pixelsOf(1, [255, 0, 0, 255], [0, 0, 255, 255]);
    const canvas = new OffscreenCanvas(1, 2);
    canvas.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(data), 1), 0, 0);
    const code = surface(
      's.color = s.uv.x < 0.5 ? texture(layers, vec3(0, 0, 1)).rgb : texture(volume, vec3(0.375)).rgb;',
      'uniform sampler2DArray layers; uniform highp sampler3D volume;',
    );
    for (const texture of [
      new Texture({ width: 1, height: 1, depth: 2, data }),
      new Texture(canvas, { depth: 2 }),
    ]) {
      const picture = await draw(panel({ surface: code, uniforms: { layers: texture, volume: texture } }));
      expectColor(picture.at(0.25), [0, 0, 255]);
      expectLight(picture.at(0.75), [0.75, 0, 0.25], 2);
    }
    const render = (texture) => () =>
      stage.engine.render(
        frontView(sceneOf([panel({ surface: code, uniforms: { layers: texture, volume: texture } })])),
      );
    expectError(render(new Texture(canvas)), 'UNIFORM_TYPE', 'depth');
    expectError(render(new Texture(canvas, { depth: 3 })), 'INVALID_TEXTURE', '3 equal slices');
  });

  test('a program may have more samplers than the 32 units that every device has', async ({ skip }) => {
    const count = stage.gl.getParameter(stage.gl.MAX_TEXTURE_IMAGE_UNITS) - 8;
    skip(count < 16);
    const codeFor = (prefix) => {
      const names = Array.from({ length: 16 }, (_, i) => prefix + i);
      return [
        `uniform sampler2D ${names};`,
        names.map((name) => `textureLod(${name}, vec2(0), 0.0)`).join('+'),
        names,
      ];
    };
    const [[inVertex, vertexSum, first], [inSurface, surfaceSum, second]] = [codeFor('a'), codeFor('b')];
    const texture = new Texture(pixelsOf(1, [5, 0, 0, 255]));
    const picture = await draw(
      panel({
        vertex: `${inVertex} void vertex(inout Vertex v) { v.custom = ${vertexSum}; }`,
        surface: surface(`s.color = (s.custom + ${surfaceSum}).rgb;`, inSurface),
        uniforms: Object.fromEntries([...first, ...second].map((name) => [name, texture])),
      }),
    );
    expectLight(picture.at(), [(32 * 5) / 255, 0, 0]);
  });
});

describe('a view', () => {
  test('has its own fog and background, in its mirrors too, and undefined gives them back', async () => {
    const scene = sceneOf([panel({}, { position: [-1, 0, 0] }), new Mirror({ position: [0.5, 0.5, 0] })], {
      background: '#00f',
      fog: { color: '#000', density: 0.1 },
    });
    const view = frontView(scene, { fog: null, background: '#0f0' });
    const colors = async () => {
      const picture = await stage.draw(view);
      return [picture.at(0.25), picture.at(0.75, 0.75), picture.at(0.75, 0.25)].flat();
    };
    expectLight(await colors(), [1, 1, 1, 0, 1, 0, 0, 1, 0]);
    Object.assign(view, { fog: undefined, background: undefined });
    scene.backgroundIntensity = 0.5;
    expectLight(await colors(), [...Array(3).fill(Math.exp(-1)), 0, 0, 0.5, 0, 0, 0.5]);
    view.background = null;
    expect((await stage.draw(view)).rgba(24, 24)[3]).toBe(0);
  });

  test('with shadows: false draws none, beside one that does', async () => {
    const scene = sceneOf(
      [
        panel(new StandardMaterial({ specular: 0 })),
        new Mesh(box({ size: 3 }), new UnlitMaterial(), { position: [0, 0, 15] }),
        new DirectionalLight({ direction: [0, 0, -1], color: '#f00', shadows: true }),
        new PointLight({ position: [0, 0, 20], color: '#0f0', intensity: 200 * Math.PI, shadows: true }),
      ],
      { ambient: '#000' },
    );
    const picture = await stage.draw(
      frontView(scene, { viewport: [0, 0, 0.5, 1] }),
      frontView(scene, { viewport: [0.5, 0, 0.5, 1], shadows: false }),
    );
    expectColor(picture.at(0.25), 0);
    expectLight(picture.at(0.75), [1, 0.5, 0]);
  });
});

test('environmentRotation turns the sky and its light counter-clockwise from above', async () => {
  // Red lies towards +X, which a quarter turn takes to -Z.
  const texels = Array.from({ length: 32 * 16 }, (_, i) =>
    Math.abs((i % 32) - 15.5) < 4 ? [255, 0, 0, 255] : [0, 0, 0, 255],
  );
  const sky = new Texture(pixelsOf(32, ...texels));
  const scene = sceneOf([], {
    background: sky,
    environment: sky,
    environmentRotation: Math.PI / 2,
    backgroundIntensity: 0.25,
  });
  expectLight((await stage.draw(viewFrom(scene, [0, 0, 0], [0, 0, -1]))).at(), [0.25, 0, 0]);
  for (const metallic of [0, 1]) {
    scene.clear().add(new Mesh(box(), new StandardMaterial({ metallic, roughness: 0 })));
    const sides = [];
    for (const z of [-3, 3]) sides.push((await stage.draw(viewFrom(scene, [0, 0, z], [0, 0, 0]))).at()[0]);
    expect([sides[0] > 190, sides[1] < 20]).toEqual([true, true]);
  }
});

test('colorGrade applies contrast, saturation and a .cube table', async () => {
  const rows = Array.from({ length: 8 }, (_, i) => `${i >> 2} ${1 - (i & 1)} ${(i >> 1) & 1}`);
  const lut = await loadTexture('look.cube', {
    fetch: serve({ 'look.cube': `LUT_3D_SIZE 2\n${rows.join('\n')}` }),
  });
  const grade = colorGrade();
  const view = frontView(sceneOf([panel({ color: '#4080a0' })]), { effects: [grade] });
  const graded = async (options) => (Object.assign(grade, options), (await stage.draw(view)).at());
  expectColor(await graded({}), [64, 128, 160]);
  expectColor(await graded({ lut }), [160, 255 - 64, 128]);
  expectColor(
    await graded({ lut: null, contrast: 1.5 }),
    [64, 128, 160].map((value) => 127.5 + 1.5 * (value - 127.5)),
  );
  expectColor(await graded({ contrast: 1, saturation: 0 }), 0.2126 * 64 + 0.7152 * 128 + 0.0722 * 160);
  expectError(() => colorGrade({ lut: new Texture(pixelsOf(1, [0, 0, 0, 0])) }), 'INVALID_ARGUMENT', '.cube');
});
