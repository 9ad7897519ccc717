// `npm run test:device -- mesa` runs a short soak, and `npm run test:soak` one of 20,000 frames.
import { expect, test } from 'vitest';
import { cdp } from 'vitest/browser';
import { DEVICE } from '../support/device.js';
import { seededRandom } from '../support/random.js';
import { createStage } from '../support/stage.js';
import { createWorld } from './edits.js';

const IS_LONG = import.meta.env.SCENGINE_COMMAND === 'test:soak';
const FRAMES = IS_LONG ? 20_000 : 300;
const READINGS = 10;

/** Meshes are most of a software renderer's time. Fullscreen draws also fill textures, so those are never skipped. */
function skipMeshes(gl, isSkipping) {
  for (const name of ['drawArrays', 'drawElementsInstanced', 'clearBufferfv']) {
    const call = gl[name].bind(gl);
    gl[name] = (...args) =>
      isSkipping() && !(name === 'drawArrays' && args[2] === 3) ? undefined : call(...args);
  }
}

async function heapBytes() {
  await cdp().send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await cdp().send('Runtime.getHeapUsage');
  return usedSize + backingStorageSize;
}

// Only Chromium tells the size of its heap, and SwiftShader takes half a minute to compile for it.
test.runIf(DEVICE === 'mesa' || DEVICE === 'gpu')(
  `${FRAMES} frames of random edits keep memory level, and end as the same scene built afresh does`,
  { timeout: 3_600_000 },
  async () => {
    const random = seededRandom(8);
    const stage = createStage();
    const world = createWorld(random);
    const readings = [];
    let frame;
    skipMeshes(stage.gl, () => frame % 50 !== 0 && frame < FRAMES);
    for (frame = 1; frame <= FRAMES; frame++) {
      for (let i = 0; i < 4; i++) world.edit();
      if (random() < 0.02) stage.resize(24 + Math.floor(24 * random()), 24 + Math.floor(24 * random()));
      stage.time += 0.1;
      stage.engine.render(world.view);
      if (frame % 50 === 0) await stage.read();
      if (frame % (FRAMES / READINGS) === 0)
        readings.push({ gpu: stage.engine.stats.gpuBytes, heap: await heapBytes() });
    }
    if (IS_LONG) console.log(JSON.stringify(readings));
    const most = (part, name) => Math.max(...part.map((reading) => reading[name]));
    const [early, late] = [readings.slice(0, 5), readings.slice(5)];
    expect(most(late, 'gpu')).toBeLessThan(1.3 * most(early, 'gpu'));
    expect(most(late, 'heap')).toBeLessThan(most(early, 'heap') + 1e6);

    // Shadow maps keep their fit while it is good enough, so their texels depend on the past. Rest lets them go.
    world.sun.shadows = false;
    for (let second = 0; second < 5; second++, stage.time++) stage.engine.render(world.view);
    world.sun.shadows = true;
    // On Mesa, where an antialiased pixel is shaded depends on the order of the draws, which also follows from the past.
    world.view.antialias = false;
    const last = await stage.draw(world.view);
    const { width, height } = stage.canvas;
    expect(last.count(([red, green, blue]) => red + green + blue > 0)).toBeGreaterThan(0.1 * width * height);
    expect(last.differences(await createStage({ width, height }).draw(world.afresh()), 2)).toBe(0);
  },
);
