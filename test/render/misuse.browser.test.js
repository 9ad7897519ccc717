import { describe, expect, test } from 'vitest';
import {
  box,
  CubeFramebuffer,
  cubeViews,
  DirectionalLight,
  EngineError,
  Filter,
  Framebuffer,
  Geometry,
  Mesh,
  Node,
  PerspectiveCamera,
  plane,
  StandardMaterial,
  Texture,
  UnlitMaterial,
} from 'scengine-ts';
import { expectError } from '../support/errors.js';
import {
  createStage,
  expectColor,
  expectLight,
  frontView,
  panel,
  sceneOf,
  sharedStage,
  viewFrom,
} from '../support/stage.js';

const stage = sharedStage({ width: 16 });
const GREEN = [0, 1, 0];
const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];
const COPY = 'uniform sampler2D image; vec4 pixel(vec2 uv) { return texture(image, uv); }';

function drawIntoItsOwnInput(context) {
  const image = context.target();
  context.fullscreen(COPY, { image }, image);
}

test.each([
  ['a NaN position', (mesh) => mesh.setPosition([0, NaN, 0]), 'INVALID_ARGUMENT', 'Mesh "hull"', 'finite'],
  ['an infinite scale', (mesh) => mesh.setScale(Infinity), 'INVALID_ARGUMENT', 'Mesh "hull"', 'finite'],
  ['a NaN rotation', (mesh) => mesh.rotate([0, 1, 0], NaN), 'INVALID_ARGUMENT', 'Mesh "hull"', 'finite'],
  [
    'a node under itself',
    (mesh) => mesh.add(new Node()).add(mesh),
    'INVALID_HIERARCHY',
    'Mesh "hull"',
    'clone',
  ],
  [
    'an index out of range',
    () => new Geometry({ name: 'fin', positions: TRIANGLE, indices: [0, 1, 3] }),
    'INVALID_GEOMETRY',
    '"fin"',
    'from 0 to 2',
  ],
  [
    'attributes of unequal length',
    () => new Geometry({ name: 'fin', positions: TRIANGLE, uvs: [0, 0] }),
    'INVALID_GEOMETRY',
    '"fin"',
    'need 6',
  ],
  [
    'a field of view in degrees',
    () => new PerspectiveCamera({ name: 'eye', fov: 60 }),
    'INVALID_ARGUMENT',
    '"eye"',
    'radians',
  ],
  [
    'a uniform of the wrong type',
    (mesh, view) => {
      const surface = 'uniform vec3 paint; void surface(inout Surface s) { s.color = paint; }';
      mesh.add(panel({ name: 'livery', surface, uniforms: { paint: 1 } }, { position: [0, 0, 1] }));
      stage.engine.render(view);
    },
    'UNIFORM_TYPE',
    '"livery"',
    '3 finite numbers',
  ],
  [
    'a scene in place of a view',
    (_, view) => stage.engine.render(view.scene),
    'INVALID_ARGUMENT',
    'Engine',
    'View',
  ],
  [
    'a target that is drawn into while it is sampled',
    (_, view) => {
      view.effects.push({ stage: 'hdr', render: drawIntoItsOwnInput, toString: () => 'echo' });
      stage.engine.render(view);
    },
    'INVALID_ARGUMENT',
    'echo',
    'another target',
  ],
])('%s is named with its remedy, and the scene still draws', async (_, misuse, code, ...words) => {
  const mesh = panel({ color: GREEN }, { name: 'hull' });
  const view = frontView(sceneOf([mesh]));
  expectError(() => misuse(mesh, view), code, ...words);
  expectLight((await stage.draw(view)).at(), GREEN);
});

describe('a framebuffer that is drawn into while it is sampled', () => {
  const ofCube =
    'uniform samplerCube cube; void surface(inout Surface s) { s.color = texture(cube, s.normal).rgb; }';

  test.each([
    ['a map', ({ texture }, view) => view.scene.add(panel({ map: texture }))],
    ['a background', ({ texture }, view) => (view.scene.background = texture)],
    [
      'a filter',
      ({ texture }, view) => view.effects.push(new Filter({ source: COPY, uniforms: { image: texture } })),
    ],
  ])('as %s is named once with its remedy, and the scene still draws', async (_, sample) => {
    const framebuffer = new Framebuffer({ name: 'monitor', width: 8, height: 8 });
    const view = frontView(sceneOf([], { background: GREEN }), { name: 'security', framebuffer });
    stage.engine.render(view);
    sample(framebuffer, view);
    stage.engine.render(view);
    stage.engine.render(view);
    const [error, ...others] = stage.errors.splice(0);
    expect(error).toBeInstanceOf(EngineError);
    expect([error.code, others]).toEqual(['FEEDBACK', []]);
    expect(error.message).toMatch(/View "security".*Framebuffer "monitor".*ViewTexture/);
    expectLight((await stage.read(framebuffer)).at(), GREEN);
  });

  test('is not named again after a lost context', async () => {
    const fresh = createStage();
    const framebuffer = new Framebuffer({ width: 8, height: 8 });
    const view = frontView(sceneOf([panel({ map: framebuffer.texture })]), { framebuffer });
    fresh.engine.render(view);
    await fresh.loseContext();
    await fresh.restoreContext();
    fresh.engine.render(view);
    expect(fresh.errors.splice(0)).toMatchObject([{ code: 'FEEDBACK' }]);
  });

  test('is named if it is a cube, unless it only lights the scene or what samples it is left out', () => {
    const framebuffer = new CubeFramebuffer({ name: 'probe', size: 8 });
    const scene = sceneOf([new Mesh(box(), new StandardMaterial(), { position: [0, 0, 3] })]);
    scene.environment = framebuffer.texture;
    const views = cubeViews({ scene, framebuffer, position: [0, 0, -3] });
    stage.engine.render(...views, ...views);

    const material = new UnlitMaterial({ surface: ofCube, uniforms: { cube: framebuffer.texture } });
    const ball = scene.add(new Mesh(box(), material, { layers: 2 }));
    for (const view of views) view.layers = 1;
    stage.engine.render(...views, frontView(scene));
    expect(stage.errors).toEqual([]);

    ball.layers = 1;
    stage.engine.render(...views);
    expect(stage.errors.splice(0)).toMatchObject([
      { message: expect.stringContaining('CubeFramebuffer "probe"') },
    ]);
  });
});

describe('ordinary edge cases', () => {
  test('an empty scene shows its background', async () => {
    expectLight((await stage.draw(frontView(sceneOf([], { background: GREEN })))).at(), GREEN);
  });

  test('zero scale, empty geometry and a scale that overflows leave a lit floor, seen straight down, as it is', async () => {
    const matte = new StandardMaterial({ color: [0.5, 0.5, 0.5], specular: 0 });
    const glass = new UnlitMaterial({ opacity: 0.5, doubleSided: true });
    const sun = new DirectionalLight({ direction: [0, -1, 0], shadows: true });
    const scene = sceneOf([new Mesh(plane({ size: 20 }), matte), sun], { ambient: [0, 0, 0] });
    for (const material of [matte, glass]) {
      scene.add(new Mesh(box(), material, { position: [0, 1, 0], scale: 0 }));
      scene.add(new Mesh(box(), material, { position: [0, 1, 0], scale: [0, 1, 0] }));
      scene.add(new Mesh(new Geometry({ positions: [] }), material));
      scene.add(new Node({ scale: 1e200 })).add(new Mesh(box(), material, { scale: 1e200 }));
    }
    const picture = await stage.draw(viewFrom(scene, [0, 5, 0], [0, 0, 0]));
    expect(picture.count(([red]) => Math.abs(red - 187.5) < 2)).toBe(16 * 16);
  });

  test('a mesh at the end of a chain 20,000 deep is drawn where the chain puts it', async () => {
    const view = frontView(sceneOf([]));
    let end = view.scene;
    for (let i = 0; i < 20_000; i++) end = end.add(new Node({ position: [1, 0, 0] }));
    end.add(panel({ color: GREEN }));
    view.scene.children[0].setPosition([-19_999, 0, 0]);
    expectLight((await stage.draw(view)).at(), GREEN);
  });
});

describe("a texture past the device's size is scaled down", () => {
  const limit = Math.min(
    ...['MAX_TEXTURE_SIZE', 'MAX_RENDERBUFFER_SIZE'].map((name) => stage.gl.getParameter(stage.gl[name])),
  );

  /** Red, then lines of green and black, then clear blue. */
  function strip(long, isTall) {
    const [width, height] = isTall ? [3, long] : [long, 3];
    const data = new Uint8ClampedArray(4 * width * height);
    for (let texel = 0; texel < width * height; texel++) {
      const along = isTall ? Math.floor(texel / width) : texel % width;
      const colors = [[255, 0, 0, 255], [0, 255 * (along % 2), 0, 255], [0, 0, 255, 0]]; // prettier-ignore
      data.set(colors[Math.floor((3 * along) / long)], 4 * texel);
    }
    return { width, height, data };
  }

  test.each([
    ['pixels', false, (image) => image],
    [
      'a bitmap',
      true,
      ({ data, width }) => createImageBitmap(new ImageData(data, width), { premultiplyAlpha: 'none' }),
    ],
  ])('from %s, in linear light and with the colour under clear pixels', async (_, isTall, sourceOf) => {
    const map = new Texture(await sourceOf(strip(limit + 1001, isTall)), { filter: 'nearest' });
    const picture = await stage.draw(frontView(sceneOf([panel({ map })])));
    const at = (share) => (isTall ? picture.at(0.5, share) : picture.at(share, 0.5));
    expectColor(at(0.2), [255, 0, 0]);
    expectLight(at(0.5), [0, 0.5, 0]);
    expectColor(at(0.99), [0, 0, 255]);
  });
});
