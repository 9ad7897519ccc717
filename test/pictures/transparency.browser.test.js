import { describe, expect, test } from 'vitest';
import {
  box,
  Filter,
  Geometry,
  Mesh,
  PerspectiveCamera,
  plane,
  quad,
  sphere,
  Texture,
  UnlitMaterial,
  View,
} from 'scengine-ts';
import {
  sharedStage,
  decode,
  expectColor,
  expectLight,
  frontView,
  panel,
  pixelsOf,
  sceneOf,
} from '../support/stage.js';
import { seededRandom, shuffled } from '../support/random.js';

const stage = sharedStage();

const [RED, GREEN, BLUE] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** Half-opaque layers, farthest first, on black. */
const layered = (...colors) =>
  colors.reduce((under, color) => under.map((value, c) => 0.5 * color[c] + 0.5 * value), [0, 0, 0]);

function shells(shapeOf, seed) {
  const [positions, colors, triangles] = [[], [], []];
  [RED, GREEN, BLUE].forEach((color, shell) => {
    const shape = shapeOf(3 - shell);
    const base = positions.length / 3;
    for (let i = 0; i < shape.indices.length; i += 3) {
      triangles.push([...shape.indices.subarray(i, i + 3)].map((index) => base + index));
    }
    positions.push(...shape.positions);
    for (let i = 0; i < shape.vertexCount; i++) colors.push(...color);
  });
  return new Geometry({ positions, colors, indices: shuffled(triangles, seededRandom(seed)).flat() });
}

function viewsFromBothEnds(scene, position) {
  return [1, -1].map((sign, half) => {
    const camera = new PerspectiveCamera({ position: position.map((value) => sign * value) }).lookAt([
      0, 0, 0,
    ]);
    return new View({ scene, camera, viewport: [half / 2, 0, 0.5, 1], toneMapping: 'none' });
  });
}

describe('faces within a mesh', () => {
  const glass = new UnlitMaterial({ opacity: 0.5, doubleSided: true });
  const boxes = (size) => box({ size });

  test.each([
    ['boxes', boxes],
    ['spheres', (size) => sphere({ radius: size / 2 })],
  ])('three nested %s are in order for opposite cameras, in any index order', async (_, shapeOf) => {
    stage.resize(66, 33);
    for (const seed of [1, 2, 3]) {
      const scene = sceneOf([new Mesh(shells(shapeOf, seed), glass)]);
      for (const position of [
        [0, 0, 8],
        [3, 4, 5],
      ]) {
        const picture = await stage.draw(...viewsFromBothEnds(scene, position));
        expectColor(picture.at(0.25), [190, 145, 120]);
        expectColor(picture.at(0.75), [190, 145, 120]);
      }
    }
  });

  test('every pixel of nested boxes is one of the right stacks, under a mirroring transform too', async () => {
    stage.resize(96, 48);
    const mesh = new Mesh(shells(boxes, 4), glass, { scale: [-1, 1.3, 0.8] }).rotate([1, 2, 3], 1);
    const views = viewsFromBothEnds(sceneOf([mesh]), [1, 3, 4]);
    for (const view of views) view.antialias = false;
    const stacks = [[], [RED, RED], [RED, GREEN, GREEN, RED], [RED, GREEN, BLUE, BLUE, GREEN, RED]];
    const isStack = (pixel, colors) =>
      layered(...colors).every((v, c) => Math.abs(decode(pixel[c]) - v) < 0.01);
    const picture = await stage.draw(...views);
    expect(picture.count((pixel) => !stacks.some((colors) => isStack(pixel, colors)))).toBe(0);
    expect(picture.count((pixel) => isStack(pixel, stacks[3]))).toBeGreaterThan(50);
  });

  test.each([1, 8])('faceOrder chooses the direction, with %i segments a sheet', async (segments) => {
    const sheet = plane({ size: 2, segments });
    const [positions, colors, indices] = [[], [], []];
    for (const [height, color] of [
      [0, GREEN],
      [1, BLUE],
      [-1, RED],
    ]) {
      indices.push(...sheet.indices.map((index) => index + positions.length / 3));
      positions.push(...sheet.positions.map((value, i) => (i % 3 === 1 ? height : value)));
      for (let i = 0; i < sheet.vertexCount; i++) colors.push(...color);
    }
    const mesh = new Mesh(new Geometry({ positions, colors, indices }), glass).rotate([1, 0, 0], Math.PI / 2);
    const view = frontView(sceneOf([mesh]));
    for (const [order, expected] of [
      ['auto', layered(RED, GREEN, BLUE)],
      ['front-to-back', layered(BLUE, GREEN, RED)],
      ['none', layered(GREEN, BLUE, RED)],
      ['back-to-front', layered(RED, GREEN, BLUE)],
    ]) {
      mesh.faceOrder = order;
      expectLight((await stage.draw(view)).at(0.4, 0.45), expected);
    }
  });

  test.each([
    ['boxes', box()],
    ['spheres', sphere({ radius: 0.5 })],
  ])('convex %s show their backs first, and still share a draw', async (_, geometry) => {
    const surface =
      'void surface(inout Surface s) { s.color = gl_FrontFacing ? vec3(1, 0, 0) : vec3(0, 0, 1); }';
    const material = new UnlitMaterial({ opacity: 0.5, doubleSided: true, surface });
    const scene = sceneOf([2, -2].map((z) => new Mesh(geometry, material, { position: [0, 0, z] })));
    expectLight((await stage.draw(frontView(scene))).at(), layered(BLUE, RED, BLUE, RED));
    expect(stage.engine.stats.drawCalls).toBe(2);
  });
});

describe('order among meshes', () => {
  test('three cubes of one geometry show through each other from each end', async () => {
    stage.resize(66, 33);
    const geometry = box();
    const cubes = [GREEN, RED, BLUE].map(
      (color, i) =>
        new Mesh(geometry, new UnlitMaterial({ color, opacity: 0.5 }), { position: [0, 0, [0, -2, 2][i]] }),
    );
    const picture = await stage.draw(...viewsFromBothEnds(sceneOf(cubes), [0, 0, 8]));
    expectLight(picture.at(0.25), layered(RED, GREEN, BLUE));
    expectLight(picture.at(0.75), layered(BLUE, GREEN, RED));
  });

  test('any mix of shapes, textures and blend modes equals the formulas applied far to near', async () => {
    const random = seededRandom(7);
    const shapes = [quad(), box({ size: [1, 1, 0.1] }), sphere({ radius: 0.4 })];
    const white = new Texture(pixelsOf(1, [255, 255, 255, 255]));
    const formulas = {
      alpha: (source, a, under) => source * a + under * (1 - a),
      additive: (source, a, under) => source * a + under,
      multiply: (source, a, under) => under * (1 - a + source * a),
    };
    for (let round = 0; round < 6; round++) {
      let expected = [0.1, 0.2, 0.1];
      const meshes = Array.from({ length: 8 }, (_, i) => {
        const color = [random(), random(), random()].map((value) => value / 2);
        const [opacity, blend] = [random(), shuffled(Object.keys(formulas), random)[0]];
        expected = expected.map((under, c) => formulas[blend](color[c], opacity, under));
        const material = new UnlitMaterial({ color, opacity, blend, map: random() < 0.5 ? white : null });
        return new Mesh(shuffled(shapes, random)[0], material, { position: [0, 0, i - 4] });
      });
      const scene = sceneOf(shuffled(meshes, random), { background: [0.1, 0.2, 0.1] });
      expectLight((await stage.draw(frontView(scene))).at(), expected, 1.5);
    }
  });

  test('at equal depth, what was added later is on top', async () => {
    const scene = sceneOf([RED, GREEN, BLUE].map((color) => panel({ color, opacity: 0.5 })));
    expectLight((await stage.draw(frontView(scene))).at(), layered(RED, GREEN, BLUE));
  });

  test('blended things test depth and do not write it, unless told otherwise', async () => {
    const hidden = panel({ color: RED, blend: 'additive' }, { position: [0, 0, -1] });
    const view = frontView(sceneOf([hidden, panel({ color: BLUE })]));
    expectLight((await stage.draw(view)).at(), BLUE);
    hidden.material.depthTest = false;
    expectLight((await stage.draw(view)).at(), [1, 0, 1]);
    expect([hidden.material.depthWrite, new UnlitMaterial().depthWrite]).toEqual([false, true]);
  });
});

describe('blending in linear light', () => {
  test('half-opaque white on black is 188, with and without a filter that changes nothing', async () => {
    const view = frontView(sceneOf([panel({ opacity: 0.5 })]));
    expectColor((await stage.draw(view)).at(), 188);
    view.effects.push(new Filter({ source: 'vec4 pixel(vec2 uv) { return screen(uv); }' }));
    expectColor((await stage.draw(view)).at(), 188);
  });

  test.each([
    ['a black additive', { color: [0, 0, 0], blend: 'additive' }],
    ['a bright additive', { blend: 'additive' }],
    ['a black multiplying', { color: [0, 0, 0], blend: 'multiply' }],
    ['a half-opaque', { color: RED, opacity: 0.5 }],
  ])('%s quad deep in fog is invisible', async (_, material) => {
    const color = [0.3, 0.4, 0.5];
    const scene = sceneOf([panel(material)], { background: color, fog: { color, density: 1.5 } });
    expectLight((await stage.draw(frontView(scene))).at(), color);
  });

  test.each([
    ['blended', { blend: 'alpha' }],
    ['cut out', { alphaCutoff: 0.2 }],
  ])('opaque red beside clear green has no fringe when %s', async (_, options) => {
    stage.resize(64);
    const map = new Texture(pixelsOf(2, [255, 0, 0, 255], [0, 255, 0, 0]), { wrap: 'clamp' });
    const picture = await stage.draw(frontView(sceneOf([panel({ map, ...options })], { background: BLUE })));
    for (let column = 0; column < 64; column++) {
      const [red, green, blue] = picture.rgba(column, 32).map(decode);
      expect(green).toBe(0);
      // Red and the background share each pixel, so any darkening shows in their sum.
      expect(red + blue).toBeCloseTo(1, 1.7);
    }
    expectLight(picture.at(0.1), RED);
    expectLight(picture.at(0.9), BLUE);
  });
});

describe('cut-outs', () => {
  const texels = (alphaAt) =>
    Array.from({ length: 64 * 64 }, (_, i) => [255, 255, 255, alphaAt(i % 64, i >> 6)]);

  function fence(alphaAt, material) {
    const shape = quad({ size: 200 });
    const uvs = shape.uvs.map((value) => 400 * value);
    const map = new Texture(pixelsOf(64, ...texels(alphaAt)));
    const geometry = new Geometry({ positions: shape.positions, indices: shape.indices, uvs });
    return new Mesh(geometry, new UnlitMaterial({ map, ...material }));
  }

  async function coverage(stage, mesh, distance, antialias) {
    const camera = new PerspectiveCamera({ position: [0.013, 0, distance] });
    const view = new View({ scene: sceneOf([mesh]), camera, antialias, toneMapping: 'none' });
    const { data } = await stage.draw(view);
    return data.reduce((sum, value, i) => sum + (i % 4 === 0 ? decode(value) : 0), 0) / (data.length / 4);
  }

  test.each([true, false])('a fence still covers a quarter at 50 m (antialias %s)', async (antialias) => {
    stage.resize(128);
    const mesh = fence((x) => (x % 16 < 4 ? 255 : 0), { alphaCutoff: 0.5 });
    for (const distance of [0.43, 1, 2, 3, 5, 8, 12, 20, 35, 50]) {
      const covered = await coverage(stage, mesh, distance, antialias);
      expect(Math.abs(covered - 0.25), `${covered} at ${distance} m`).toBeLessThan(0.04);
    }
  });

  test('an even alpha is all or nothing at any distance', async () => {
    for (const distance of [1, 50]) {
      expect(
        await coverage(
          stage,
          fence(() => 102, { alphaCutoff: 0.5 }),
          distance,
          true,
        ),
      ).toBe(0);
      expect(
        await coverage(
          stage,
          fence(() => 102, { alphaCutoff: 0.3 }),
          distance,
          true,
        ),
      ).toBe(1);
    }
  });
});
