// What a steady frame allocates, by Chromium's sampling heap profiler: `node test/bench/allocations.mjs [scene…]`.
import { join } from 'node:path';
import { build } from 'esbuild';
import { launchBrowser } from '../../.config/browser.mjs';
import { sourceOptions } from '../../.config/bundling.mjs';
import { engineEntry, root } from '../../.config/paths.mjs';

/** Until V8 has optimised a function, it allocates for every loop and fraction in it. This is five minutes' play. */
const WARM_UP = 18_000;
const FRAMES = 1000;
/** Compiling allocates too, once, so the figure is that of the middle one of several samples. */
const SAMPLES = 5;
const WORKLOADS = ['city', 'swarm', 'fleet', 'glass', 'views', 'unique', 'level'];
const FEATURES = ['cube', 'lamp', 'effects', 'mirror', 'trail', 'particles', 'billboard'];
const names = process.argv.length > 2 ? process.argv.slice(2) : [...WORKLOADS, ...FEATURES];

const { outputFiles } = await build({
  ...sourceOptions,
  alias: { ...sourceOptions.alias, 'scengine-ts': engineEntry },
  entryPoints: [join(root, 'test/bench/allocations-page.mjs')],
  format: 'iife',
  globalName: 'bench',
  write: false,
});

/** Adds up, by function, the bytes a frame that were allocated inside the `tick` of `engine.run`. */
function tally({ callFrame: { functionName }, selfSize, children }, bytes = new Map(), caller = null) {
  const name = caller !== null || functionName === 'tick' ? functionName : null;
  const site = `${name} in ${caller}`;
  if (name !== null && selfSize > 0) bytes.set(site, (bytes.get(site) ?? 0) + selfSize / FRAMES);
  for (const child of children) tally(child, bytes, name);
  return bytes;
}

async function sample(page, devtools) {
  await devtools.send('HeapProfiler.startSampling', {
    samplingInterval: 64,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await page.evaluate(`bench.run(${FRAMES})`);
  const { profile } = await devtools.send('HeapProfiler.stopSampling');
  const sites = [...tally(profile.head)].sort((a, b) => b[1] - a[1]);
  return { sites, total: sites.reduce((sum, [, bytes]) => sum + bytes, 0) };
}

const browser = await launchBrowser();
try {
  for (const name of names) {
    const page = await browser.newPage();
    page.on('pageerror', (error) => console.error(`${name}: ${error.message}`));
    await page.addScriptTag({ content: outputFiles[0].text });
    await page.evaluate(`bench.start('${name}').then(() => bench.run(${WARM_UP}))`);
    const devtools = await page.context().newCDPSession(page);
    const samples = [];
    while (samples.length < SAMPLES) samples.push(await sample(page, devtools));
    const { sites, total } = samples.sort((a, b) => a.total - b.total)[SAMPLES >> 1];
    console.log(`${name}: ${total.toFixed(0)} bytes a frame`);
    for (const [site, bytes] of sites)
      if (bytes >= 4) console.log(`${bytes.toFixed(0).padStart(8)}  ${site}`);
    await page.close();
  }
} finally {
  await browser.close();
}
