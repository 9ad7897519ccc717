import { expect, onTestFinished, test, vi } from 'vitest';
import { StatsOverlay } from 'scengine-ts';
import { createStage, frontView, panel, sceneOf } from '../support/stage.js';

function figuresOf({ element }) {
  const rows = [...element.querySelectorAll('[data-figure]')];
  return Object.fromEntries(rows.map((row) => [row.dataset.figure, row.querySelector('dd').textContent]));
}

test('it shows the counts of the frame and the means of its times, a few times a second', async () => {
  const { engine } = createStage();
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const view = frontView(sceneOf([panel({}), panel({}), panel({}, { position: [50, 0, 0] })]));
  const overlay = new StatsOverlay(engine);
  const shown = [];
  for (let frame = 0; frame < 50; frame++) {
    now = 20 * frame;
    engine.render(view);
    // The game's own work.
    now += 4;
    await Promise.resolve();
    shown.push(figuresOf(overlay));
  }

  expect(shown[0]).toMatchObject({ fps: '–', visible: '2' });
  expect(shown[0].uploads).not.toBe('0 B');
  expect(shown[10]).toEqual(shown[0]);
  expect(shown.at(-1)).toEqual({
    fps: '50',
    cpu: '4.0 ms',
    draws: String(engine.stats.drawCalls),
    triangles: '4',
    visible: '2',
    uploads: '0 B',
    memory: expect.stringMatching(/^[\d.]+ [kM]B$/),
  });
  expect(getComputedStyle(overlay.element).position).toBe('fixed');
  overlay.destroy();
});

test('in a parent it has no style of its own, and once destroyed it measures no more', async () => {
  const { engine } = createStage();
  const parent = document.createElement('div');
  const overlay = new StatsOverlay(engine, { parent });
  expect(parent.firstChild).toBe(overlay.element);
  expect(parent.querySelector('[style]')).toBeNull();
  overlay.destroy();
  engine.render(frontView(sceneOf([panel({})])));
  await Promise.resolve();
  expect([parent.children.length, figuresOf(overlay).draws]).toEqual([0, '–']);
});

test('it says what was culled, what holds memory and what breaks batches, with names as text', async () => {
  const { engine } = createStage();
  const odd = panel({ name: '<b>odd</b>', doubleSided: true });
  const overlay = new StatsOverlay(engine);
  onTestFinished(() => overlay.destroy());
  engine.render(
    frontView(sceneOf([panel({ name: '<b>plain</b>' }), odd, panel({}, { position: [50, 0, 0] })])),
  );
  await Promise.resolve();
  const rowsOf = (kind) =>
    [...overlay.element.querySelectorAll(`[data-detail=${kind}]`)].map((row) => row.textContent);
  expect(rowsOf('culled')).toEqual(['Out of view1']);
  expect(rowsOf('batches')).toEqual([expect.stringMatching(/^Split by state: .*<b>\w+<\/b>.*\+1$/)]);
  expect(rowsOf('memory').join()).toMatch(/targets.*tables/);
  const { memory, gpuBytes } = engine.stats;
  expect(Object.values(memory).reduce((sum, bytes) => sum + bytes)).toBe(gpuBytes);
});
