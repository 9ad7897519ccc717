import { describe, expect, test } from 'vitest';
import {
  bloom,
  box,
  DirectionalLight,
  Framebuffer,
  Mesh,
  OrthographicCamera,
  plane,
  quad,
  sphere,
  ssao,
  StandardMaterial,
  Texture,
  UnlitMaterial,
} from 'scengine-ts';
import { CLIPS_LIGHT } from '../support/device.js';
import {
  decode,
  expectLight,
  frontView,
  lightAt,
  panel,
  Picture,
  pixelsOf,
  sceneOf,
  sharedStage,
  viewFrom,
} from '../support/stage.js';

const stage = sharedStage({ width: 160, height: 120 });
const matte = new StandardMaterial({ specular: 0 });
const ground = (material = matte) => new Mesh(plane({ size: 100 }), material);
const wall = (material = matte) => new Mesh(quad({ size: 40 }), material, { position: [0, 0, -1] });
const AMBIENT = { ambient: [0.5, 0.5, 0.5] };

async function withAndWithout(view) {
  view.effects = [];
  const plain = await stage.draw(view);
  view.effects = [ssao()];
  const shaded = await stage.draw(view);
  return { plain, shaded, at: (point) => lightAt(view, shaded, point) / lightAt(view, plain, point) };
}

function cropped({ data, width }, left, top, columns, rows) {
  const lines = Array.from({ length: rows }, (_, row) => [
    ...data.subarray(4 * ((top + row) * width + left), 4 * ((top + row) * width + left + columns)),
  ]);
  return new Picture({ width: columns, height: rows, data: new Uint8ClampedArray(lines.flat()) });
}

describe('ssao', () => {
  test.each([false, true])(
    'darkens under a ball and in a crease, smoothly (orthographic %s)',
    async (isFlat) => {
      const ball = new Mesh(sphere({ radius: 0.6 }), matte, { position: [-1.5, 0.6, 1.5] });
      const view = viewFrom(sceneOf([ground(), wall(), ball], AMBIENT), [0, 2, 5], [0, 0, 0]);
      if (isFlat) view.camera = new OrthographicCamera({ position: [0, 4, 10], height: 5 }).lookAt([0, 0, 0]);
      const { at } = await withAndWithout(view);
      expect(at([-1.3, 0, 1.9])).toBeLessThan(0.7);
      expect(at([1, 0, 2])).toBe(1);
      for (const z of [-0.85, -0.6]) {
        const along = Array.from({ length: 30 }, (_, i) => at([0.5 + i / 23, 0, z]));
        expect(Math.max(...along)).toBeLessThan(z < -0.8 ? 0.8 : 0.99);
        expect(Math.max(...along) - Math.min(...along), 'noise').toBeLessThan(0.04);
      }
    },
  );

  test('leaves open ground alone from any height, and draws no halo round what floats before it', async () => {
    const floating = new Mesh(box(), matte, { position: [0, 3, 0] });
    const scene = sceneOf([ground(), floating], AMBIENT);
    stage.resize(161, 119);
    for (const from of [
      [0, 0.2, 9],
      [1, 5, 4],
      [0.1, 7, 0.1],
      [9, 20, 30],
    ]) {
      const { plain, shaded } = await withAndWithout(viewFrom(scene, from, [0, 2, 0]));
      expect(shaded.differences(plain), `from ${from}`).toBe(0);
    }
  });

  test('leaves a wall alone that faces an orthographic camera exactly', async () => {
    const view = viewFrom(sceneOf([wall()], AMBIENT), [0, 0, 4], [0, 0, 0]);
    view.camera = new OrthographicCamera({ position: [0, 0, 4], height: 2 });
    const { plain, shaded } = await withAndWithout(view);
    expect(shaded.differences(plain)).toBe(0);
  });

  test('darkens a groove evenly along its length, though it is under two pixels wide', async () => {
    const slats = [1, -1].map(
      (side) => new Mesh(box({ size: [20, 5, 0.6] }), matte, { position: [0, 2.525 * side, -0.9] }),
    );
    const view = viewFrom(sceneOf([wall(), ...slats], AMBIENT), [0, 0, 4], [0, 0, 0]);
    view.camera = new OrthographicCamera({ position: [0, 0, 4], height: 3.6 }).rotate([0, 0, 1], 0.05);
    const { at, plain } = await withAndWithout(view);
    const along = Array.from({ length: 60 }, (_, i) => at([i / 20 - 1.5, 0, -1]));
    // A groove lets through 0.19, and one of a pixel's four samples may lie on a slat.
    expect(Math.max(...along)).toBeLessThan(0.75 * 0.19 + 0.25 + 0.02);
    view.effects[0].intensity = 0;
    expect((await stage.draw(view)).differences(plain)).toBe(0);
  });

  test('is smooth under a thin beam that hovers, where samples are sparse', async () => {
    stage.resize(480, 270);
    const beam = new Mesh(box({ size: [9, 0.2, 0.3] }), matte, { position: [0, 0.7, 0] });
    const view = viewFrom(sceneOf([ground(), beam.rotate([0, 1, 0], 0.5)], AMBIENT), [0, 4, 7], [0, 0, 0]);
    const { at } = await withAndWithout(view);
    const along = Array.from({ length: 60 }, (_, i) => i / 20 - 1.5).map((metres) =>
      at([metres * Math.cos(0.5), 0, -metres * Math.sin(0.5)]),
    );
    expect(Math.max(...along)).toBeLessThan(0.8);
    // Perspective makes the shade fade evenly along the beam.
    const ripples = along.map((value, i) => value - (along[0] + ((along[59] - along[0]) * i) / 59));
    expect(Math.max(...ripples) - Math.min(...ripples), 'noise').toBeLessThan(0.03);
  });

  test('comes from neither holes nor glass', async () => {
    const holes = new Texture(pixelsOf(1, [255, 255, 255, 0]));
    for (const material of [
      new UnlitMaterial({ map: holes, alphaCutoff: 0.5 }),
      new StandardMaterial({ opacity: 0.3 }),
    ]) {
      const { plain, shaded } = await withAndWithout(
        viewFrom(sceneOf([ground(), wall(material)], AMBIENT), [0, 2, 4], [0, 0, 0]),
      );
      expect(shaded.differences(plain)).toBe(0);
    }
  });

  test('falls on neither unlit, emitted nor direct light, nor on glass', async () => {
    const sun = () => new DirectionalLight({ direction: [0, -1, -1] });
    const glowing = new StandardMaterial({ color: [0, 0, 0], specular: 0, emissive: [0.5, 0.5, 0.5] });
    const glass = new Mesh(plane({ size: 9 }), new StandardMaterial({ blend: 'alpha' }), {
      position: [0, 0.001, 0],
    });
    for (const scene of [
      sceneOf([ground(new UnlitMaterial({ color: '#888' })), wall(glowing)], AMBIENT),
      sceneOf([ground(), wall(), sun()], { ambient: [0, 0, 0] }),
      sceneOf([ground(), wall(glowing), glass], AMBIENT),
    ]) {
      const { at } = await withAndWithout(viewFrom(scene, [0, 2, 4], [0, 0, 0]));
      expect([at([0, 0, -0.8]), at([0, 0.15, -1])]).toEqual([1, 1]);
    }
  });

  test('follows its radius and intensity', async () => {
    const effect = ssao({ radius: 0.2 });
    const view = viewFrom(sceneOf([ground(), wall()], AMBIENT), [0, 3, 2], [0, 0, 0], { effects: [effect] });
    const shown = async () => lightAt(view, await stage.draw(view), [0, 0, -0.6]) / 0.5;
    expect(await shown()).toBeCloseTo(1, 1.7);
    effect.radius = 1;
    const once = await shown();
    effect.intensity = () => 2;
    expect(once).toBeLessThan(0.95);
    expect(await shown()).toBeCloseTo(once ** 2, 1.5);
  });
});

describe('bloom', () => {
  const spark = (color, position = [0, 0, 0]) =>
    panel({ color }, { position, scale: 1 / stage.canvas.height });
  const totalRed = ({ data }) =>
    data.reduce((sum, value, i) => sum + (i % 4 || value === 255 ? 0 : decode(value)), 0);

  test.skipIf(CLIPS_LIGHT)('leaves what is no brighter than white alone, and spreads what is', async () => {
    const scene = sceneOf([panel({ color: [1, 0.5, 0.2] }, { scale: 0.3 })]);
    const view = frontView(scene, { effects: [bloom()] });
    expect((await stage.draw(view)).differences(await stage.draw(frontView(scene)))).toBe(0);
    scene.children[0].material.color = [5, 0, 0];
    const reds = [0.63, 0.66, 0.72].map(async (x) => (await stage.draw(view)).at(x));
    const [near, middle, far] = await Promise.all(reds);
    expect([near[0] > middle[0], middle[0] > far[0], far[0] > 0, near[1]]).toEqual([true, true, true, 0]);
  });

  test.skipIf(CLIPS_LIGHT)('gives a one-pixel point the same glow wherever it is', async () => {
    stage.resize(101, 75);
    const point = spark([41, 0, 0]);
    const view = frontView(sceneOf([point]), { effects: [bloom({ intensity: 0.25 })], antialias: false });
    for (let step = 0; step < 9; step++) {
      point.setPosition([(2 * step) / 75, (2 * (step >> 1)) / 75, 0]);
      // A quarter of the 40 above the threshold, less what lies under the point itself.
      expect(Math.abs(totalRed(await stage.draw(view)) - 9.7)).toBeLessThan(0.4);
    }
  });

  test('keeps the damage of one pixel of NaN and one of 1e6 local', async () => {
    stage.resize(128);
    const surface = 'uniform float zero; void surface(inout Surface s) { s.color = vec3(zero / zero); }';
    const nan = panel({ surface, uniforms: { zero: 0 } }, { position: [-0.5, 0.5, 0], scale: 1 / 128 });
    const sparks = [0, 1, 2].map(() => spark([1e6, 1e6, 1e6], [0.5, -0.5, 0]));
    for (const { material } of sparks) material.blend = 'additive';
    const scene = sceneOf([nan, ...sparks], { background: [0.2, 0.2, 0.2] });
    const picture = await stage.draw(frontView(scene, { effects: [bloom()], antialias: false }));
    expect(picture.count(([red]) => red < 123)).toBe(1);
    expect(picture.count(([red]) => red > 126)).toBeLessThan(0.06 * 128 * 128);
    expectLight(picture.at(0.5, 0.5), 0.2);
  });
});

test('two half views, with bloom on one and ssao on the other, each equal a lone render of that size', async () => {
  const lamp = new Mesh(box({ size: 0.5 }), new UnlitMaterial({ color: [9, 5, 1] }), {
    position: [1.2, 0.25, 0],
  });
  const scene = sceneOf([ground(), wall(), lamp], AMBIENT);
  const views = [bloom(), ssao()].map((effect, half) =>
    viewFrom(scene, [0, 2, 3], [0, 0, 0], { effects: [effect], viewport: [half / 2, 0, 0.5, 1] }),
  );
  const both = await stage.draw(...views);
  const framebuffer = new Framebuffer({ width: 80, height: 120 });
  for (const [half, view] of views.entries()) {
    stage.engine.render(Object.assign(view, { framebuffer, viewport: [0, 0, 1, 1] }));
    expect(cropped(both, 80 * half, 0, 80, 120).differences(await stage.read(framebuffer), 0)).toBe(0);
  }
});
