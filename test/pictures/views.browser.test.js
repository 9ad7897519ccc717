import { describe, expect, test } from 'vitest';
import {
  box,
  CubeFramebuffer,
  cubeViews,
  Filter,
  Framebuffer,
  Mesh,
  PerspectiveCamera,
  Texture,
  UnlitMaterial,
  View,
} from 'scengine-ts';
import { CLIPS_LIGHT } from '../support/device.js';
import {
  createStage,
  encode,
  expectColor,
  expectLight,
  frontView,
  panel,
  pixelsOf,
  sceneOf,
} from '../support/stage.js';

const [RED, GREEN, BLUE] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** Green in the top left quarter, on blue. */
const markedScene = () => sceneOf([panel({ color: GREEN }, { position: [-1, 1, 0] })], { background: BLUE });

function expectMarked(picture) {
  expectLight(picture.at(0.25, 0.25), GREEN);
  expectLight(picture.at(0.75, 0.25), BLUE);
  expectLight(picture.at(0.25, 0.75), BLUE);
}

describe('viewports', () => {
  test('count from the top left, give the aspect ratio, and tile without gaps', async () => {
    const stage = createStage({ width: 50, height: 30 });
    const thirds = [RED, GREEN, BLUE].map((background, i) =>
      frontView(sceneOf([], { background }), { viewport: [i / 3, 0, 1 / 3, 1] }),
    );
    const inset = frontView(sceneOf([panel({})]), { viewport: [0, 0, 0.8, 1 / 3] });
    const picture = await stage.draw(...thirds, inset);
    expect(picture.count(([, , , alpha]) => alpha === 255)).toBe(50 * 30);
    expect(picture.count(([red, green]) => red === 255 && green === 255)).toBe(10 * 10);
    expect([picture.at(0.4, 0.1), picture.at(0.9, 0.1), picture.at(0.1, 0.9)]).toEqual([
      [255, 255, 255],
      [0, 0, 255],
      [255, 0, 0],
    ]);

    const alone = await stage.draw(thirds[0]);
    expect(alone.rgba(45, 5)).toEqual([0, 0, 0, 0]);
  });

  test("a filter's uv runs over its own viewport, from the top left", async () => {
    const stage = createStage({ width: 40 });
    const effects = [new Filter({ source: 'vec4 pixel(vec2 uv) { return vec4(uv, 0, 0.5); }' })];
    const picture = await stage.draw(frontView(sceneOf([]), { viewport: [0.5, 0.25, 0.5, 0.25], effects }));
    expectColor(picture.rgba(22, 17), [(255 * 2.5) / 20, (255 * 7.5) / 10, 0, 255]);
  });
});

describe('a null background', () => {
  const overlay = () =>
    frontView(sceneOf([panel({ opacity: 0.5 }, { position: [1, 0, -5] })], { background: null }));

  test('blends over earlier views in linear light, with its own depth, in one call or two', async () => {
    const stage = createStage();
    for (const framebuffer of [
      null,
      new Framebuffer({ width: 8, height: 8 }),
      new Framebuffer({ width: 8, height: 8, hdr: true }),
    ]) {
      const views = [frontView(sceneOf([panel({ color: [0.2, 0, 0] })])), overlay()];
      for (const view of views) view.framebuffer = framebuffer;
      for (const render of [
        () => stage.engine.render(...views),
        () => views.forEach((view) => stage.engine.render(view)),
      ]) {
        render();
        const picture = await stage.read(framebuffer);
        expectLight(picture.at(0.25), [0.2, 0, 0]);
        expectLight(picture.at(0.75), [0.6, 0.5, 0.5]);
      }
    }
  });

  test('lets the page through, and never builds up on its own last frame', async () => {
    const stage = createStage();
    const view = overlay();
    await stage.draw(frontView(markedScene()));
    stage.engine.render(view);
    const picture = await stage.draw(view);
    expect(picture.rgba(4, 16)).toEqual([0, 0, 0, 0]);
    expectColor(picture.rgba(28, 16), 127.5);
  });
});

describe('framebuffers', () => {
  test('hold displayed values, upright, and show the same as a texture', async () => {
    const stage = createStage();
    const framebuffer = new Framebuffer({ width: 16, height: 16 });
    const scene = markedScene();
    stage.engine.render(frontView(scene, { framebuffer }));
    expectMarked(await stage.read(framebuffer));
    const monitor = frontView(sceneOf([panel({ map: framebuffer.texture })]));
    expectMarked(await stage.draw(monitor));

    scene.background = [0.2, 0.2, 0.2];
    framebuffer.width = framebuffer.height = 24;
    expectLight((await stage.draw(frontView(scene, { framebuffer }), monitor)).at(0.75), 0.2);
  });

  test.skipIf(CLIPS_LIGHT)('with hdr keep light above 1, and skip tone mapping and filters', async () => {
    const stage = createStage();
    const framebuffer = new Framebuffer({ width: 8, height: 8, hdr: true });
    const effects = [new Filter({ source: 'vec4 pixel(vec2 uv) { return vec4(0); }' })];
    const source = frontView(sceneOf([panel({ color: [8, 4, 0.5] })]), {
      framebuffer,
      effects,
      toneMapping: 'aces',
    });
    const monitor = frontView(sceneOf([panel({ map: framebuffer.texture, color: [0.1, 0.1, 0.1] })]));
    expectLight((await stage.draw(source, monitor)).at(), [0.8, 0.4, 0.05]);
    expectLight((await stage.read(framebuffer)).at(), [1, 1, 0.5]);
  });

  test('show their last picture to a view that draws into them', async () => {
    const stage = createStage();
    const framebuffer = new Framebuffer({ width: 8, height: 8, hdr: true });
    const surface = 'void surface(inout Surface s) { s.color += 0.25; }';
    const view = frontView(sceneOf([panel({ map: framebuffer.texture, surface })]), { framebuffer });
    stage.engine.render(view, view, view);
    expectLight((await stage.read(framebuffer)).at(), 0.75);
    expect(stage.errors.splice(0)).toMatchObject([{ code: 'FEEDBACK' }]);
  });

  test('a cube shows, in each world direction, what lies that way', async () => {
    const stage = createStage({ width: 4 });
    const framebuffer = new CubeFramebuffer({ size: 32 });
    const byDirection = 'void surface(inout Surface s) { s.color = 0.5 + 0.5 * normalize(s.position); }';
    const room = sceneOf([
      new Mesh(box({ size: 4 }), new UnlitMaterial({ doubleSided: true, surface: byDirection })),
    ]);
    stage.engine.render(...cubeViews({ scene: room, framebuffer }));

    const surface =
      'uniform samplerCube cube; uniform vec3 way; void surface(inout Surface s) { s.color = texture(cube, way).rgb; }';
    const uniforms = { cube: framebuffer.texture };
    const view = frontView(sceneOf([panel({ surface, uniforms })]));
    for (const way of [
      [6, 2, 3],
      [-6, 3, -2],
      [2, 6, -3],
      [3, -6, 2],
      [-2, 3, 6],
      [3, 2, -6],
    ]) {
      uniforms.way = way;
      expectLight(
        (await stage.draw(view)).at(),
        way.map((value) => 0.5 + value / 14),
        2,
      );
    }
    // Looking along -Z, +X is to the right.
    const face = await stage.read(framebuffer.faces[5]);
    expect(face.at(0.9)[0]).toBeGreaterThan(face.at(0.1)[0] + 50);
  });
});

describe('the pipeline', () => {
  test('antialiases in linear light, and scales by resolutionScale', async () => {
    const stage = createStage();
    const view = frontView(sceneOf([panel({}, { position: [1 + 1 / 32, 0, 0] })]));
    expectColor((await stage.draw(view)).rgba(16, 16), [188, 188, 188, 255]);
    view.antialias = false;
    expect([0, 255]).toContain((await stage.draw(view)).rgba(16, 16)[0]);
    expectMarked(await stage.draw(frontView(markedScene(), { resolutionScale: 0.5 })));
  });

  test.skipIf(CLIPS_LIGHT)('tone maps after exposure', async () => {
    const stage = createStage({ width: 4 });
    const shown = async (grey, options) =>
      (await stage.draw(frontView(sceneOf([panel({ color: [grey, grey, grey] })]), options))).at();
    expectLight(await shown(4, { exposure: 0.1 }), 0.4);
    expectLight(await shown(0.5, { toneMapping: 'neutral' }), 0.5);
    expectLight(await shown(2, { toneMapping: 'neutral' }), 1 - 0.2 ** 2 / (2 - 0.6));
    expectLight(await shown(0.6, { toneMapping: 'aces' }), 1.024488 / 1.654761);
    expect(new View({ scene: sceneOf([]), camera: new PerspectiveCamera() }).toneMapping).toBe('neutral');
  });

  test('shows a background and an unlit colour as they were picked, under the default tone mapping', async () => {
    const stage = createStage({ width: 4 });
    for (const bytes of [
      [26, 28, 40],
      [143, 180, 217],
      [0, 0, 90],
    ]) {
      const color = (bytes[0] << 16) | (bytes[1] << 8) | bytes[2];
      const scene = sceneOf([panel({ color }, { position: [1, 0, 0] })], { background: color });
      const picture = await stage.draw(frontView(scene, { toneMapping: 'neutral' }));
      for (const x of [0.2, 0.8]) expectColor(picture.at(x), bytes);
    }
  });

  test('runs effects by stage, then in the order of the live list', async () => {
    const stage = createStage({ width: 4 });
    const pixel = (body) => `vec4 pixel(vec2 uv) { return ${body}; }`;
    const dim = { stage: 'hdr', render: (context) => context.fullscreen(pixel('screen(uv) / 2.0')) };
    const [invert, halve] = ['1.0 - screen(uv)', 'screen(uv) / 2.0'].map(
      (body) => new Filter({ source: pixel(body) }),
    );
    const view = frontView(sceneOf([panel({})]), { effects: [invert, dim] });
    view.effects.push(halve);
    expectColor((await stage.draw(view)).at(), (255 - encode(0.5)) / 2);
    invert.enabled = false;
    expectColor((await stage.draw(view)).at(), encode(0.5) / 2);
  });
});

test('a restored state draws its own selection and camera, with current transforms', async () => {
  const stage = createStage();
  const { sceneManager } = stage.engine;
  const map = new Texture(pixelsOf(1, [255, 255, 255, 255]));
  const square = (color, x, y) => panel({ color, map }, { position: [x, y, 0], scale: 0.5 });
  const [moved, removed, late] = [square(RED, -0.5, 0.5), square(GREEN, 0.5, 0.5), square(BLUE, 50, 0)];
  const scene = sceneOf([moved, removed, late]);
  const view = frontView(scene);
  sceneManager.update(view);
  sceneManager.save();

  moved.setPosition([-0.5, -0.5, 0]);
  late.setPosition([0.5, -0.5, 0]);
  scene.remove(removed).add(square([1, 1, 1], 0.5, 0.5));
  view.camera.setPosition([99, 0, 10]);
  stage.engine.render(view);
  sceneManager.restore();
  for (let times = 0; times < 2; times++) {
    sceneManager.render();
    const picture = await stage.read();
    expectLight(picture.at(0.25, 0.75), RED);
    expect(picture.count(([red, green, blue]) => red + green + blue > 0)).toBe(16 * 16);
  }
});
