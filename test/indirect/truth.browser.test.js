import { expect, test } from 'vitest';
import { DEVICE, IS_LLVMPIPE } from '../support/device.js';
import { sharedStage } from '../support/stage.js';
import { errorsOf, referenceOf, SIZE, viewOf } from './truth/compare.js';
import scenes from './truth/scenes.js';

/** In levels, where it is not 7. */
const MOST_ERROR = { 'sealed-room': 2, 'open-door': 7.5 };
const assets = import.meta.env.SCENGINE_ASSETS;
const stage = sharedStage(SIZE);

test.for(Object.keys(scenes))(
  '%s is close to its path-traced picture',
  { timeout: 300_000 },
  async (name, { skip }) => {
    skip(!!scenes[name].models && !assets, 'SCENGINE_ASSETS names no folder');
    // SwiftShader takes minutes over each.
    skip(!IS_LLVMPIPE && DEVICE !== 'gpu', 'it runs on Mesa and on a GPU');
    const view = await viewOf(scenes[name], `/@fs/${assets}/kits/dungeon`);
    await stage.engine.prepare(view);
    const { mean, worst } = errorsOf(await stage.draw(view), await referenceOf(name));
    console.log(`${name}: mean ${mean.toFixed(1)}, worst twentieth ${worst.toFixed(1)}`);
    expect(mean).toBeLessThanOrEqual(MOST_ERROR[name] ?? 7);
    expect(worst).toBeLessThanOrEqual(20);
  },
);
