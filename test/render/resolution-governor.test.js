import { expect, test } from 'vitest';
import { ResolutionGovernor } from '../../engine/render/view/resolution-governor.js';

/** The scale in each frame, on a display of 60 Hz whose frames take `cost(scale, time)` seconds. */
function play(seconds, cost) {
  const governor = new ResolutionGovernor();
  const frames = [];
  for (let time = 0; time < seconds; time += Math.max(cost(governor.scale, time), 1 / 60)) {
    governor.record(time);
    frames.push({ time, scale: governor.scale });
  }
  return frames;
}
const changesAfter = (frames, start) =>
  frames.filter(({ time, scale }, i) => time > start && scale !== frames[i - 1].scale).length;

test('it settles where frames keep up, and then seldom moves', () => {
  const frames = play(120, (scale) => Math.ceil(60 * 0.04 * scale ** 2) / 60);
  const { scale } = frames.find(({ time }) => time > 6);
  expect([scale > 0.55, 0.04 * scale ** 2 < 1 / 55]).toEqual([true, true]);
  expect(changesAfter(frames, 30)).toBeLessThanOrEqual(6);
});

test('it returns to 1 when the load has gone', () => {
  const frames = play(25, (scale, time) => (time < 5 ? 0.1 * scale ** 2 : 0));
  expect([Math.min(...frames.map(({ scale }) => scale)) < 0.5, frames.at(-1).scale]).toEqual([true, 1]);
});

test('hitches change nothing', () => {
  expect(
    changesAfter(
      play(20, (_, time) => (time % 3 < 0.02 ? 0.5 : 0)),
      0,
    ),
  ).toBe(0);
});

test.each([24, 30, 45, 50])('frames that are held to %i a second get their sharpness back', (rate) => {
  expect(play(20, () => 1 / rate).at(-1).scale).toBe(1);
});
