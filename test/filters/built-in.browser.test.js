import { describe, expect, test } from 'vitest';
import {
  blur,
  bumpLight,
  fisheye,
  gaussianBlur,
  greyscale,
  magnifier,
  radialBlur,
  swizzle,
  Texture,
  vignette,
} from 'scengine-ts';
import { expectError } from '../support/errors.js';
import { noiseOf, Plate } from '../support/plate.js';
import { sharedStage } from '../support/stage.js';

const stage = sharedStage({ width: 80, height: 60 });
const mix = (a, b, share) => a.map((value, c) => value + share * (b[c] - value));
const mean = (colors, weights = colors.map(() => 1)) =>
  [0, 1, 2].map(
    (c) => colors.reduce((sum, color, i) => sum + weights[i] * color[c], 0) / weights.reduce((a, b) => a + b),
  );

describe.each([
  ['the whole canvas', [0, 0, 1, 1]],
  ['a tall partial viewport', [0.25, 0.1, 0.4, 0.85]],
])('on %s', (_, viewport) => {
  const plate = new Plate(stage, viewport);
  const { width, height, screen } = plate;
  const fromCenter = (uv, center) => Math.hypot(((uv[0] - center[0]) * width) / height, uv[1] - center[1]);
  const towards = (uv, center, scale) =>
    screen(center[0] + (uv[0] - center[0]) * scale, center[1] + (uv[1] - center[1]) * scale);
  const center = [0.4, 0.55];

  test('swizzle', () =>
    plate.expectFilter(swizzle({ channels: 'gbr' }), (u, v) => [1, 2, 0].map((c) => screen(u, v)[c])));

  test.each([[{}], [{ offset: 0.03, percent: () => 0.6 }]])('blur %j', (options) => {
    const { offset = 0.0015, percent = () => 1 } = options;
    const corners = (u, v) =>
      [-offset, offset].flatMap((x) => [-offset, offset].map((y) => screen(u + x, v + y)));
    return plate.expectFilter(blur(options), (u, v) => mix(screen(u, v), mean(corners(u, v)), percent()));
  });

  test('gaussianBlur', () => {
    const steps = Array.from({ length: 15 }, (_, i) => i - 7);
    const taps = steps.flatMap((x) => steps.map((y) => [x, y]));
    const weights = taps.map(([x, y]) => Math.exp(-(x * x + y * y) / (2 * 1.5 ** 2)));
    return plate.expectFilter(gaussianBlur({ sigma: 1.5 }), (u, v) =>
      mean(
        taps.map(([x, y]) => screen(u + x / width, v + y / height)),
        weights,
      ),
    );
  });

  test('radialBlur', () =>
    plate.expectFilter(radialBlur({ center, strength: 0.3 }), (...uv) =>
      mean(Array.from({ length: 24 }, (_, i) => towards(uv, center, 1 - (0.3 * i) / 23))),
    ));

  test('magnifier', () =>
    plate.expectFilter(magnifier({ center, radius: 0.3, zoom: 3 }), (...uv) =>
      towards(uv, center, fromCenter(uv, center) < 0.3 ? 1 / 3 : 1),
    ));

  test('fisheye', () =>
    plate.expectFilter(fisheye({ center, radius: 0.3 }), (...uv) =>
      towards(uv, center, Math.min(0.5 + 0.5 * (fromCenter(uv, center) / 0.3) ** 2, 1)),
    ));

  test('greyscale', () =>
    plate.expectFilter(greyscale(), (u, v) =>
      Array(3).fill(screen(u, v).reduce((sum, value, c) => sum + value * [0.2126, 0.7152, 0.0722][c], 0)),
    ));

  test('vignette', () =>
    plate.expectFilter(vignette(), (u, v) => {
      const share = Math.max((Math.hypot(u - 0.5, v - 0.5) * Math.SQRT2 - 0.4) / 0.6, 0);
      return screen(u, v).map((value) => value * (1 - 0.6 * share ** 2 * (3 - 2 * share)));
    }));

  test.each([1, -1, -2])('bumpLight of strength %i', (strength) => {
    const [heights, lights] = [noiseOf(width, height, 2, 9), noiseOf(40, 30, 3)];
    const red = ({ data, width: columns, height: rows }, x, y) =>
      x < 0 || y < 0 || x >= columns || y >= rows ? 0 : data[4 * (y * columns + x)];
    const filter = bumpLight({
      heightMap: new Texture(heights),
      lightMap: new Texture(lights),
      lightOffset: [-4, 3],
      strength,
    });
    return plate.expectFilter(filter, (u, v) => {
      const [x, y] = [Math.floor(u * width), Math.floor(v * height)];
      const isLast = x === width - 1 || y === height - 1;
      const [dx, dy] = [red(heights, x + 1, y), red(heights, x, y + 1)].map((next) =>
        isLast ? 0 : next - red(heights, x, y),
      );
      return screen(u, v).map(
        (value) => (value * red(lights, x - 4 + strength * dx, y + 3 + strength * dy)) / 255,
      );
    });
  });
});

test('filters chain in order, and neither switching one nor changing a value compiles', async () => {
  const plate = new Plate(stage, [0, 0, 1, 1]);
  const [first, second] = [swizzle({ channels: 'rrb' }), swizzle({ channels: () => 'GBR' })];
  const off = vignette({ enabled: false, strength: 0 });
  await plate.expectFilter([first, second, off], (u, v) => [0, 2, 0].map((c) => plate.screen(u, v)[c]));
  const links = stage.countCalls('linkProgram');
  first.channels = 'bbg';
  [second.enabled, off.enabled] = [false, true];
  await plate.expectFilter([first, second, off], (u, v) => [2, 2, 1].map((c) => plate.screen(u, v)[c]));
  expect(links.count).toBe(0);
});

test('wrong options are refused by name', () => {
  expectError(() => swizzle({ channels: 'gb' }), 'INVALID_ARGUMENT', 'channels');
  expectError(() => blur({ radius: 2 }), 'UNKNOWN_OPTION', 'radius');
  expectError(() => bumpLight({ heightMap: 'wood.tga' }), 'INVALID_ARGUMENT', 'heightMap');
});
