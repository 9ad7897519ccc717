import { describe, expect, test } from 'vitest';
import { CubeFramebuffer, cubeViews, Mesh, sphere, StandardMaterial, Texture } from 'scengine-ts';
import { CLIPS_LIGHT } from '../support/device.js';
import { expectError } from '../support/errors.js';
import {
  decode,
  expectLight,
  frontView,
  panel,
  pixelsOf,
  sceneOf,
  sharedStage,
  viewFrom,
} from '../support/stage.js';

const stage = sharedStage({ width: 33 });

/** An equirectangular picture of a function of the unit direction. */
function panorama(lightFrom, width = 64) {
  const data = new Float32Array(2 * width * width);
  for (let i = 0; i < data.length / 4; i++) {
    const [round, down] = [
      2 * Math.PI * (((i % width) + 0.5) / width - 0.5),
      (2 * Math.PI * (Math.floor(i / width) + 0.5)) / width,
    ];
    data.set(
      [...lightFrom([Math.sin(down) * Math.cos(round), Math.cos(down), Math.sin(down) * Math.sin(round)]), 1],
      4 * i,
    );
  }
  return new Texture({ width, height: width / 2, data });
}

const byDirection = (direction) => direction.map((value) => 0.5 + 0.5 * value);
const gradient = panorama(byDirection, 256);
const DIRECTIONS = [
  [6, 2, 3],
  [-6, 3, -0.01],
  [2, 6, -3],
  [3, -6, 2],
  [-2, 3, 6],
  [0, 7, 0],
].map((way) => way.map((value) => value / Math.hypot(...way)));

/** What a flat surface of the material shows when it faces, and is seen from, a direction. */
async function facing(direction, material, options) {
  const scene = sceneOf([panel(material).lookAt(direction.map((value) => -value))], options);
  return (await stage.draw(viewFrom(scene, direction, [0, 0, 0]))).at();
}

test('white spheres of any roughness and metalness vanish in even light', async () => {
  stage.resize(96, 64);
  const sky = panorama(() => [0.5, 0.5, 0.5], 8);
  const geometry = sphere({ radius: 0.24 });
  const spheres = [0, 0.1, 0.3, 0.5, 0.8, 1].flatMap((roughness, column) =>
    [0, 0.3, 0.7, 1].map(
      (metallic, row) =>
        new Mesh(geometry, new StandardMaterial({ roughness, metallic }), {
          position: [column / 2 - 1.25, row / 2 - 0.75, 0],
        }),
    ),
  );
  const picture = await stage.draw(frontView(sceneOf(spheres, { background: sky, environment: sky })));
  expect(stage.engine.stats.visible).toBe(24);
  expect(picture.count((pixel) => pixel.subarray(0, 3).every((value) => Math.abs(value - 187.5) <= 1))).toBe(
    96 * 64,
  );
});

describe('a gradient over all directions', () => {
  test('is the sky, with no seam and none at the pole', async () => {
    for (const direction of DIRECTIONS) {
      const picture = await stage.draw(viewFrom(sceneOf([], { background: gradient }), [0, 0, 0], direction));
      expectLight(picture.at(), byDirection(direction), 4);
    }
  });

  test('shows in a mirror, and lights a matte surface with two thirds of its slope', async () => {
    for (const direction of DIRECTIONS) {
      expectLight(
        await facing(direction, new StandardMaterial({ metallic: 1, roughness: 0 }), {
          environment: gradient,
        }),
        byDirection(direction),
        4,
      );
      const matte = await facing(direction, new StandardMaterial({ specular: 0 }), {
        environment: gradient,
        environmentIntensity: 0.5,
      });
      expectLight(
        matte,
        direction.map((value) => 0.25 + value / 6),
        1.5,
      );
    }
  });

  test('blurs steadily with roughness', async () => {
    const reds = [];
    for (const roughness of [0, 0.3, 0.6, 1]) {
      reds.push(
        (
          await facing([1, 0, 0], new StandardMaterial({ metallic: 1, roughness }), { environment: gradient })
        )[0],
      );
    }
    expect(reds).toEqual([...new Set(reds)].sort((a, b) => b - a));
    expect(decode(reds[3])).toBeCloseTo(0.5 + 1 / 3, 1.5);
  });
});

test.skipIf(CLIPS_LIGHT)('a small sun keeps its energy', async () => {
  const sky = panorama(([x]) => (x > Math.cos(0.06) ? [100, 100, 100] : [0, 0, 0]), 256);
  const lit = sky.source.data.filter((value, i) => i % 4 === 0 && value > 0).length;
  expectLight(
    await facing([1, 0, 0], new StandardMaterial({ specular: 0 }), { environment: sky }),
    (100 * lit * (Math.PI / 128) ** 2) / Math.PI,
    3,
  );
});

test('a fierce sun does not fog a glossy reflection far from it', async () => {
  const sky = panorama(([x]) => Array(3).fill(x > Math.cos(0.02) ? 20_000 : 0.05), 512);
  for (const roughness of [0.05, 0.1]) {
    const shown = await facing(
      [Math.cos(1), Math.sin(1), 0],
      new StandardMaterial({ metallic: 1, roughness }),
      { environment: sky },
    );
    expectLight(shown, 0.05, 6);
  }
});

test('six images make a cube, whose colours are sRGB', async () => {
  const faces = [0, 1, 2, 3, 4, 5].map((face) => pixelsOf(8, ...Array(64).fill([40 * face + 20, 0, 0, 255])));
  const cube = new Texture(faces);
  for (const [face, { data }] of faces.entries()) {
    const direction = [0, 0, 0].with(face >> 1, face % 2 ? -1 : 1);
    expectLight(
      await facing(direction, new StandardMaterial({ metallic: 1, roughness: 0 }), { environment: cube }),
      [decode(data[0]), 0, 0],
    );
  }
  const uneven = new Texture(faces.with(2, pixelsOf(1, [0, 0, 0, 0])), { name: 'dawn' });
  expectError(
    () => stage.engine.render(frontView(sceneOf([], { background: uneven }))),
    'INVALID_TEXTURE',
    '"dawn"',
    'one size',
  );
});

test('a cube framebuffer lights a scene, and the light follows when it is drawn again', async () => {
  const framebuffer = new CubeFramebuffer({ size: 16 });
  const world = sceneOf([], { background: gradient, environment: framebuffer });
  const views = cubeViews({ scene: world, framebuffer });
  const mirror = new StandardMaterial({ metallic: 1, roughness: 0 });
  stage.engine.render(...views);
  expect(stage.engine.stats.drawCalls).toBe(12);
  expectLight(
    await facing(DIRECTIONS[0], mirror, { environment: framebuffer }),
    byDirection(DIRECTIONS[0]),
    3,
  );
  world.background = [0, 0.25, 0];
  stage.engine.render(...views);
  expectLight(
    await facing(DIRECTIONS[0], mirror, { environment: framebuffer, ambient: [0.1, 0.1, 0.1] }),
    [0.1, 0.35, 0.1],
  );
  expectLight((await stage.draw(frontView(sceneOf([], { background: framebuffer })))).at(), [0, 0.25, 0]);
});
