// What a program asks for is drawn, or else it gets an error.
import { describe, expect, test } from 'vitest';
import {
  Filter,
  gaussianBlur,
  Geometry,
  Mesh,
  Mirror,
  Node,
  quad,
  Skin,
  Texture,
  UnlitMaterial,
} from 'scengine-ts';
import { expectError } from '../support/errors.js';
import {
  createStage,
  drawFor,
  expectColor,
  expectLight,
  frontView,
  panel,
  pixelsOf,
  sceneOf,
  sharedStage,
  viewFrom,
} from '../support/stage.js';

const stage = sharedStage({ width: 32 });
const ON_BLACK = { background: [0, 0, 0] };
const [SOLID, CLEAR] = [
  [0, 255, 0, 255],
  [0, 0, 0, 0],
];

describe('drawMeshes with a material draws the shapes that the view shows', () => {
  const map = new Texture(pixelsOf(2, SOLID, CLEAR, CLEAR, SOLID), { filter: 'nearest' });
  const color = [0, 1, 0];
  const SHAPES = {
    'a vertex function': {
      color,
      vertex: 'uniform float lean; void vertex(inout Vertex v) { v.position.x += lean * v.position.y; }',
      uniforms: { lean: () => 0.5 },
      boundsPadding: 1,
    },
    'a cut-out': { map, alphaCutoff: 0.5, mapTransforms: { map: { scale: [2, 1] } } },
    'a map that blends': { map, blend: 'alpha' },
    'a discard': { color, surface: 'void surface(inout Surface s) { if (s.uv.x < 0.5) discard; }' },
    "a surface function's alpha": {
      color,
      alphaCutoff: 0.5,
      surface: 'void surface(inout Surface s) { s.alpha = s.uv.y; }',
    },
    'a function that blends': {
      color,
      blend: 'alpha',
      surface: 'void surface(inout Surface s) { s.alpha = step(0.5, s.uv.y); }',
    },
    "the same names as the material's": {
      color,
      alphaCutoff: 0.5,
      surface: `uniform float red; float same(float x) { return x - red; }
        void surface(inout Surface s) { s.alpha = same(s.uv.y); }`,
      uniforms: { red: 0 },
    },
  };

  test.each(Object.keys(SHAPES))('with %s', async (name) => {
    const material = new UnlitMaterial({
      surface: `uniform float red; float same(float x) { return x; }
        void surface(inout Surface s) { s.color = vec3(same(red), 0, 0); }`,
      uniforms: { red: 1 },
    });
    const turnedAway = new Mesh(quad({ size: 0.25 }), new UnlitMaterial({ color, doubleSided: true }), {
      position: [0.875, -0.875, 0],
    }).rotate([0, 1, 0], Math.PI);
    const scene = sceneOf([new Mesh(quad(), new UnlitMaterial(SHAPES[name])), turnedAway], ON_BLACK);
    const render = (context) => {
      const mask = context.target();
      context.drawMeshes({ material, target: mask });
      context.fullscreen(
        'uniform sampler2D mask; vec4 pixel(vec2 uv) { return 0.5 * screen(uv) + texture(mask, uv); }',
        { mask },
      );
    };
    const picture = await stage.draw(
      frontView(scene, { antialias: false, exposure: 2, effects: [{ stage: 'hdr', render }] }),
    );
    expect(picture.count(([red, green]) => red === 255 && green > 100)).toBeGreaterThan(100);
    expect(picture.count(([red, green]) => red > 100 !== green > 100)).toBe(0);
  });

  test("with vertices' alpha, and once with a vertex function that both have", async () => {
    const { positions, indices } = quad();
    const colors = [...positions].flatMap((x, i) => (i % 3 ? [] : [1, 1, 1, x + 0.5]));
    const shape = SHAPES['a vertex function'];
    const mesh = new Mesh(
      new Geometry({ positions, indices, colors }),
      new UnlitMaterial({ ...shape, alphaCutoff: 0.5 }),
    );
    const material = new UnlitMaterial({ ...shape, color: [1, 0, 0], opacity: 0.8 });
    const effects = [{ stage: 'hdr', render: (context) => context.drawMeshes({ material }) }];
    const picture = await stage.draw(frontView(sceneOf([mesh], ON_BLACK), { antialias: false, effects }));
    expect(picture.count(([red, green]) => red > 100 && green > 100)).toBeGreaterThan(50);
    expect(picture.count(([red, green]) => red > 100 !== green > 100)).toBe(0);
  });
});

test("a mirror's surface function works on the reflection, and can shift it", async () => {
  const mirror = new Mirror({ size: 9 });
  const seen = new Mesh(
    quad({ size: [9, 20] }),
    new UnlitMaterial({ color: [1, 0.5, 0], doubleSided: true }),
    { position: [4.5, 0, 5] },
  );
  const view = viewFrom(sceneOf([mirror, seen], ON_BLACK), [0, 0, 3], [0, 0, 0]);
  mirror.material.surface = 'void surface(inout Surface s) { s.color = s.color.bgr; }';
  expectLight((await stage.draw(view)).at(0.6), [0, 0.5, 1]);
  mirror.material.uniforms = { shift: 0.25 };
  mirror.material.surface =
    'uniform float shift; void surface(inout Surface s) { s.color = reflectionAt(vec2(shift, 0)); }';
  const shifted = await stage.draw(view);
  expectLight(shifted.at(0.35), [1, 0.5, 0]);
  expectLight(shifted.at(0.15), 0);
});

describe("a filter's alpha", () => {
  const circle = (outside) =>
    new Filter({
      source: `vec4 pixel(vec2 uv) { return distance(uv, vec2(0.5)) < 0.4 ? screen(uv) : ${outside}; }`,
    });
  const viewOf = (color, effects) => frontView(sceneOf([], { background: color }), { effects });

  test.each([
    ['as the last filter', [circle('vec4(0)')]],
    ['with a colour left in it', [circle('vec4(screen(uv).rgb, 0)')]],
    ['before another', [circle('vec4(0)'), gaussianBlur({ sigma: 0.5 })]],
  ])('lets the earlier views show, %s', async (_, effects) => {
    const picture = await stage.draw(viewOf('#00f', []), viewOf('#f00', effects));
    expect([picture.rgba(16, 16), picture.rgba(1, 1)]).toEqual([
      [255, 0, 0, 255],
      [0, 0, 255, 255],
    ]);
  });

  test('does not count in an opaque view that lies over none', async () => {
    expect((await stage.draw(viewOf('#f00', [circle('vec4(screen(uv).rgb, 0)')]))).rgba(1, 1)).toEqual([
      255, 0, 0, 255,
    ]);
  });
});

test.each(['was never in', 'has left'])('a skin follows a joint that %s the scene', async (history) => {
  const { positions, indices } = quad();
  const geometry = new Geometry({
    positions,
    indices,
    joints: new Array(16).fill(0),
    weights: new Array(16).fill(0.25),
  });
  const [parent, joint] = [new Node(), new Node()];
  parent.add(joint);
  const view = frontView(
    sceneOf([new Mesh(geometry, new UnlitMaterial(), { skin: new Skin({ joints: [joint] }) })], ON_BLACK),
  );
  if (history === 'has left') view.scene.add(parent);
  await stage.draw(view);
  if (history === 'has left') view.scene.remove(parent);
  for (const x of [0.75, -0.75]) {
    parent.setPosition([x, 0, 0]);
    const picture = await stage.draw(view);
    expect([picture.at(0.5 + x / 2)[0], picture.at()[0]]).toEqual([255, 0]);
  }
});

describe('a texture', () => {
  const viewOf = (source) =>
    frontView(sceneOf([panel({ map: new Texture(source, { name: 'sign', filter: 'nearest' }) })]));
  /** Red on the left, and green on the right. */
  const twoColors = (width, height) => {
    const context = new OffscreenCanvas(width, height).getContext('2d');
    ['#f00', '#0f0'].forEach((color, i) => {
      context.fillStyle = color;
      context.fillRect((i * width) / 2, 0, width / 2, height);
    });
    return context.canvas;
  };
  const expectTwoColors = (picture) => {
    expectColor(picture.at(0.45), [255, 0, 0], 30);
    expectColor(picture.at(0.55), [0, 255, 0], 30);
  };

  test('whose bitmap was closed keeps its picture, until the context is lost', async () => {
    const own = createStage();
    const bitmap = twoColors(8, 8).transferToImageBitmap();
    const view = viewOf(bitmap);
    await own.draw(view);
    bitmap.close();
    drawFor(own, 5, frontView(sceneOf([])));
    expectTwoColors(await own.draw(view));
    await own.loseContext();
    await own.restoreContext();
    expectError(() => own.engine.render(view), 'INVALID_TEXTURE', '"sign"', 'closed');
  });

  test('whose image cannot be loaded is reported once', async () => {
    const image = Object.assign(new Image(), { src: 'data:image/png;base64,AAAA' });
    const view = viewOf(image);
    await image.decode().catch(() => {});
    expectError(() => stage.engine.render(view), 'INVALID_TEXTURE', '"sign"', 'could not be loaded');
    stage.engine.render(view);
  });

  test('of an image with a density shows all of it', async () => {
    const image = Object.assign(new Image(), {
      srcset: `${URL.createObjectURL(await twoColors(64, 64).convertToBlob())} 2x`,
    });
    await image.decode();
    expectTwoColors(await stage.draw(viewOf(image)));
  });

  test.runIf('MediaStreamTrackGenerator' in window)('of a video with wide pixels shows it', async () => {
    const track = new window.MediaStreamTrackGenerator({ kind: 'video' });
    const video = Object.assign(document.createElement('video'), {
      muted: true,
      srcObject: new MediaStream([track]),
    });
    const playing = video.play();
    await track.writable
      .getWriter()
      .write(new VideoFrame(twoColors(192, 108), { timestamp: 0, displayWidth: 216, displayHeight: 108 }));
    await playing;
    expect(video.videoWidth).toBe(216);
    expectTwoColors(await stage.draw(viewOf(video)));
  });
});
