import { expect, test } from 'vitest';
import { Trail } from 'scengine-ts';
import { expectError } from '../support/errors.js';
import { expectLight, frontView, lightAt, panel, sceneOf, sharedStage, viewFrom } from '../support/stage.js';

const SIDE = 64;
const stage = sharedStage({ width: SIDE });
const viewOf = (...nodes) => frontView(sceneOf(nodes, { background: [0, 0, 0] }), { antialias: false });
const isLit = ([red]) => red > 0;
const straight = (time) => [time - 1, 0, 0];

function fly(view, trail, seconds, frames, placeAt) {
  const start = stage.time;
  for (let frame = 0; frame <= frames; frame++) {
    stage.time = start + (seconds * frame) / frames;
    trail.setPosition(placeAt((seconds * frame) / frames));
    stage.engine.render(view);
  }
  return stage.read();
}

test.each([
  [1, 0],
  [7, 0],
  [200, 0],
  [7, 1e7 + 0.3],
])('has its colour, opacity and width by age, over %i frames at %d m', async (frames, far) => {
  const trail = new Trail({
    color: [
      [1, 0, 0],
      [0, 1, 0],
    ],
    opacity: [1, 0.5],
    width: 1,
  });
  const view = viewOf(trail);
  view.camera.setPosition([far, far, far + 10]);
  const picture = await fly(view, trail, 1.5, frames, (time) => straight(time).map((value) => value + far));
  for (let column = 0; column < SIDE; column++) {
    const age = 0.5 - ((2 * (column + 0.5)) / SIDE - 1);
    for (const row of [32, 40]) {
      const across = (4 * (row + 0.5 - 32)) / SIDE;
      const light = age > 0 && age < 1 ? (1 - age / 2) * (1 - across ** 2) ** 2 : 0;
      expectLight(picture.rgba(column, row).slice(0, 3), [light * (1 - age), light * age, 0], 2);
    }
  }
});

test('curves between frames that are far apart', async () => {
  const trail = new Trail({ opacity: 1, width: 0.2 });
  const onCircle = (time) => [0.8 * Math.cos(2 * Math.PI * time), 0.8 * Math.sin(2 * Math.PI * time), 0];
  const view = viewOf(trail);
  const picture = await fly(view, trail, 0.9, 9, onCircle);
  // A chord would pass 0.04 m inside, which leaves 0.7 of the light.
  for (let time = 0.05; time < 0.9; time += 0.1)
    expect(lightAt(view, picture, onCircle(time))).toBeGreaterThan(0.88);
});

test('faces a camera on any side', async () => {
  for (const eye of [
    [0, 0, 4],
    [0, 4, 0.01],
    [0, -3, -3],
  ]) {
    const trail = new Trail({ opacity: 1, width: 1, lifetime: 2 });
    const view = viewFrom(sceneOf([trail], { background: [0, 0, 0] }), eye, [0, 0, 0]);
    const picture = await fly(view, trail, 2, 2, straight);
    const rows = Array.from({ length: SIDE }, (_, row) => picture.rgba(32, row)).filter(isLit).length;
    expect(Math.abs(rows - SIDE / (2 * Math.hypot(...eye) * Math.tan(view.camera.fov / 2)))).toBeLessThan(2);
  }
});

test('does not overshoot a stop, and then runs out', async () => {
  const trail = new Trail({ opacity: 1 });
  const view = viewOf(trail);
  const picture = await fly(view, trail, 1.5, 6, (time) => straight(Math.min(time, 1)));
  expectLight(picture.rgba(30, 32).slice(0, 3), (1 - (10 / SIDE) ** 2) ** 2, 2);
  expect(picture.rgba(32, 32)[0]).toBe(0);
  expect((await fly(view, trail, 1, 2, () => [0, 0, 0])).count(isLit)).toBe(0);
});

test('leaves no streak across a teleport after clear', async () => {
  const trail = new Trail({ opacity: 1, lifetime: 5 });
  const view = viewOf(trail);
  await fly(view, trail, 0.5, 2, straight);
  trail.reset();
  stage.time += 0.1;
  const picture = await fly(view, trail, 0.5, 2, (time) => [0.5 + time, 0, 0]);
  expect(picture.count(isLit)).toBe(16 * 6);
});

test('blends in order with glass', async () => {
  const trail = new Trail({ blend: 'alpha', color: [0, 1, 0], opacity: 0.5, width: 50, lifetime: 2 });
  const glass = (z, color) => panel({ color, opacity: 0.5 }, { position: [0, 0, z] });
  const picture = await fly(viewOf(glass(1, [1, 0, 0]), trail, glass(-1, [0, 0, 1])), trail, 2, 2, straight);
  expectLight(picture.at(), [0.5, 0.25, 0.125]);
});

test('checks and clones its options', () => {
  const options = { lifetime: 2, width: [1, 0], color: [[1, 2, 3]], opacity: [0.5], blend: 'alpha' };
  const copy = new Trail(options).clone();
  for (const name in options) expect(copy[name]).toEqual(options[name]);
  expectError(() => new Trail({ name: 'wake', lifetime: 0 }), 'INVALID_ARGUMENT', '"wake"', 'lifetime');
  expectError(() => (copy.width = NaN), 'INVALID_ARGUMENT', 'width');
  expectError(() => new Trail({ length: 2 }), 'UNKNOWN_OPTION', 'length');
});
