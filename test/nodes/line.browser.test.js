import { expect, test } from 'vitest';
import { Line, Node } from 'scengine-ts';
import { expectError } from '../support/errors.js';
import { seededRandom } from '../support/random.js';
import {
  createStage,
  decode,
  expectColor,
  expectLight,
  frontView,
  panel,
  project,
  sceneOf,
  sharedStage,
  viewFrom,
} from '../support/stage.js';

const SIDE = 64;
const stage = sharedStage({ width: SIDE });
const draw = (nodes, options) => stage.draw(frontView(sceneOf([nodes].flat()), options));
const columnSum = (picture, column) =>
  Array.from({ length: picture.height }, (_, row) => decode(picture.rgba(column, row)[0])).reduce(
    (a, b) => a + b,
  );

/** In pixels, from a pixel's centre to a polyline in a front view. */
function distanceTo(points, column, row) {
  const [x, y] = [(2 * (column + 0.5)) / SIDE - 1, 1 - (2 * (row + 0.5)) / SIDE];
  let least = Infinity;
  for (let at = 3; at < points.length; at += 3) {
    const [dx, dy, px, py] = [
      points[at] - points[at - 3],
      points[at + 1] - points[at - 2],
      x - points[at - 3],
      y - points[at - 2],
    ];
    const t = Math.min(Math.max((px * dx + py * dy) / (dx * dx + dy * dy || 1), 0), 1);
    least = Math.min(least, Math.hypot(px - t * dx, py - t * dy));
  }
  return (least * SIDE) / 2;
}

const circle = Array.from({ length: 301 }, (_, i) => [
  0.7 * Math.cos((i * Math.PI) / 150),
  0.7 * Math.sin((i * Math.PI) / 150),
  0,
]).flat();

test.each([
  [
    'right angles through the centres of pixels',
    [-0.75, -0.75, 0, -0.75, 0.5, 0, 0.5, 0.5, 0, 0.5, -0.25, 0],
  ],
  ['a sharp turn and a repeated point', [-0.8, -0.8, 0, 0, 0.8, 0, 0, 0.8, 0, 0.1, -0.8, 0]],
  ['a hairpin', [-0.8, -0.1, 0, 0.8, -0.2, 0, -0.8, -0.15, 0]],
  ['a turn straight back', [-0.8, 0.1, 0, 0.6, 0.1, 0, 0, 0.1, 0]],
  ['a closed curve of tiny segments', circle],
])('a half-clear line covers each pixel once, with %s', async (_, points) => {
  const picture = await draw(new Line({ points, width: 9, opacity: 0.5 }));
  let worst = 0;
  for (let pixel = 0; pixel < SIDE ** 2; pixel++) {
    const coverage = Math.min(Math.max(5 - distanceTo(points, pixel % SIDE, Math.floor(pixel / SIDE)), 0), 1);
    worst = Math.max(worst, Math.abs(decode(picture.data[4 * pixel]) - 0.5 * coverage));
  }
  expect(worst).toBeLessThan(0.03);
});

test.each([0.5, 1, 3, 10])('a width of %s is so many pixels, near and far', async (width) => {
  for (const z of [0, -500]) {
    const line = new Line({ points: [-1000, 0.013, z, 1000, 0.013, z], width });
    const picture = await stage.draw(viewFrom(sceneOf([line]), [0, 0, 2], [0, 0, 0]));
    expect(columnSum(picture, 20) / width).toBeCloseTo(1, 1);
  }
});

test('a wide line shows while its points are just out of view', async () => {
  expectColor((await draw(new Line({ points: [1.1, 0, 0, 1.1, 0.01, 0], width: 20 }))).at(0.99), 255);
});

test('the width is in CSS pixels, at any resolution', async () => {
  const own = createStage({ width: SIDE });
  own.canvas.style.width = own.canvas.style.height = `${SIDE / 2}px`;
  document.body.append(own.canvas);
  for (const resolutionScale of [1, 0.5]) {
    const view = frontView(sceneOf([new Line({ points: [-2, 0, 0, 2, 0, 0], width: 6 })]), {
      resolutionScale,
    });
    expect(columnSum(await own.draw(view), 20)).toBeCloseTo(12, 0);
  }
  own.canvas.remove();
});

test('a line that passes behind the camera keeps its place, its width and its dashes', async () => {
  const line = new Line({ points: [0, -1, 50, 0, -1, -50], width: 4 });
  const view = viewFrom(sceneOf([line]), [0, 0, 0], [0, 0, -1]);
  const solid = await stage.draw(view);
  expect(solid.count(([red]) => red === 255)).toBeGreaterThan(4 * 29);
  for (const row of [40, 63])
    expect([29, 30, 33, 34].map((column) => solid.rgba(column, row)[0])).toEqual([0, 255, 255, 0]);
  expect(solid.at(0.5, 0.3)).toEqual([0, 0, 0]);
  line.dash = [1, 1];
  const dashed = await stage.draw(view);
  expect([-1.85, -2.5, -3.5, -4.5].map((z) => dashed.at(...project(view, dashed, [0, -1, z]))[0])).toEqual([
    0, 255, 0, 255,
  ]);
});

test('solid lines hide each other and glass by depth, and show on the surface that they lie in', async () => {
  const line = (color, points) => new Line({ color, points, width: 8 });
  const crossing = [line('#f00', [-1, 0, 1, 1, 0, 1]), line('#0f0', [0, -1, -5, 0, 9, 40])];
  expectColor((await draw(crossing)).at(), [255, 0, 0]);
  const glass = panel({ color: '#00f', opacity: 0.5 });
  const pierced = await draw([line('#f00', [-1, 0, -1, 1, 0, 1]), glass]);
  expectLight(pierced.at(0.1), [0.5, 0, 0.5]);
  expectColor(pierced.at(0.9), [255, 0, 0]);
  expectColor((await draw([line('#f00', [-1, 0, 0, 1, 0, 0]), panel({})])).at(), [255, 0, 0]);
  const behind = line('#f00', [-1, 0, -0.3, 1, 0, -0.3]);
  expectColor((await draw([behind, panel({})])).at(), 255);
  behind.depthTest = false;
  expectColor((await draw([behind, panel({})])).at(), [255, 0, 0]);
});

test('segments with colours may change in number in every frame, in bounded memory', async () => {
  const random = seededRandom(4);
  const line = new Line({ mode: 'segments', width: 6 });
  const view = frontView(sceneOf([line]));
  const bytes = [];
  for (let frame = 0; frame < 60; frame++) {
    const count = 2 * Math.floor(500 * random());
    line.points = Float32Array.from({ length: 3 * count }, () => 1.2 + random() / 10);
    line.colors = new Float32Array(4 * count).fill(1);
    stage.engine.render(view);
    bytes.push(stage.engine.stats.gpuBytes);
  }
  expect(bytes[59] - bytes[20]).toBeLessThan(100_000);
  Object.assign(line, {
    points: [-1, 0.5, 0, 1, 0.5, 0, 1, -0.5, 0, -1, -0.5, 0],
    colors: [1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1, 0],
  });
  const picture = await stage.draw(view);
  expectLight(picture.rgba(16, 16).slice(0, 3), [1 - 16.5 / 64, 0, 16.5 / 64]);
  expect([picture.at(0.5, 0.75), picture.at(0.99, 0.5)]).toEqual([
    [0, 255, 0],
    [0, 0, 0],
  ]);
});

test('a thousand lines take two draws, and still ones upload no points', async () => {
  await draw([]);
  const { drawCalls } = stage.engine.stats;
  const view = frontView(
    sceneOf(
      Array.from({ length: 1000 }, (_, i) => new Line({ points: circle.slice(0, 90), scale: i / 1000 })),
    ),
  );
  stage.engine.render(view);
  stage.engine.render(view);
  expect(stage.engine.stats.drawCalls).toBe(drawCalls + 2);
  expect(stage.engine.stats.uploadedBytes).toBeLessThan(1000 * 100 + 5000);
});

test('is the same 10,000 km out, under a parent, and after a lost context', async () => {
  const own = createStage({ width: SIDE });
  const points = [-0.5, -0.3, 0, 0.2, 0.4, 0, 0.6, 0, 0];
  const near = await own.draw(frontView(sceneOf([new Line({ points, width: 5, dash: 0.2 })])));
  const parent = new Node({ position: [0, 1e7, 0] });
  parent.add(
    new Line({
      points: points.map((value, i) => value + (i % 3 === 0 ? 1e7 : 0)),
      width: 5,
      dash: 0.2,
    }).clone(),
  );
  const view = frontView(sceneOf([parent]));
  view.camera.setPosition([1e7, 1e7, 10]);
  expect((await own.draw(view)).differences(near, 2)).toBe(0);
  await own.loseContext();
  await own.restoreContext();
  expect((await own.draw(view)).differences(near, 2)).toBe(0);
});

test('bad input is named, and the frame goes on', async () => {
  const line = new Line({ points: [-1, 0, 0, 1, 0, 0], width: 6 });
  expectError(() => (line.points = [0, 0, 0, 1, NaN, 0]), 'INVALID_ARGUMENT', 'points[4]', 'NaN');
  expectError(
    () =>
      (line.points = [
        [0, 0, 0],
        [1, 1, 1],
        [2, 2, 2],
      ]),
    'INVALID_ARGUMENT',
    'flat',
  );
  expectError(() => (line.dash = [1]), 'INVALID_ARGUMENT', 'dash');
  const view = frontView(
    sceneOf([line, new Line({ name: 'odd', points: [0, 0, 0, 1, 1, 1], colors: [1, 1, 1] })]),
  );
  expectError(() => stage.engine.render(view), 'INVALID_ARGUMENT', '"odd"', '6 or 8');
  expectColor((await stage.draw(view)).at(), 255);
});
