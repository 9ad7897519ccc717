// node test/bench/kit/run.mjs --kit <folder of GLB files> [--rooms 12] [--seed 1] [--driver mesa] [--engines three,scengine] [--no-antialias] [--indirect] [--json file] [--shots folder]
// The kit is KayKit's Dungeon Remastered, by Kay Lousberg (CC0), which is not in this repository. `npm run bench` installs three.js.
// A level built from a real kit, at 640 x 360 on Mesa with each engine's default antialiasing, beside plain three.js.
// cpu: main-thread ms a frame, median. whole: ms with the drawing, mean. draws and triangles: mean, shadows included.
// ready: ms from the first request to the first finished frame. longestTask: ms, while the files load and the scene is prepared.
// --indirect compares our walk with and without indirectLight(), in median ms.
// textureMB: mipmapped storage asked for.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { launchBrowser } from '../../../.config/browser.mjs';
import { DRIVERS } from '../../../.config/drivers.mjs';
import { buildEngine } from '../benchmark.mjs';
import { median } from '../report.mjs';

const here = dirname(fileURLToPath(import.meta.url));
const text = (value) => ({ type: 'string', default: value });
const { values: flags } = parseArgs({
  options: {
    kit: text(''),
    driver: text('mesa'),
    engines: text('three,scengine'),
    'no-antialias': { type: 'boolean' },
    indirect: { type: 'boolean' },
    rooms: text('12'),
    seed: text('1'),
    json: text(''),
    shots: text(''),
  },
});
if (!flags.kit) throw new Error('Give the folder of the kit with --kit.');
const kit = resolve(flags.kit);
const engine = await buildEngine();
const mean = (values) => values.reduce((a, b) => a + b) / values.length;

process.env.MESA_SHADER_CACHE_DISABLE = 'true';

const bundles = new Map();
const entryOf = (name) => `import * as page from './page.mjs'; import { build } from './${name}.mjs';
  globalThis.bench = { ...page, start: (...args) => page.start(build, ...args) };`;
const entries = flags.indirect
  ? { indirect: `import * as page from './indirect.mjs'; globalThis.bench = page;` }
  : { three: entryOf('three'), scengine: entryOf('scengine') };
for (const [name, contents] of Object.entries(entries)) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: here },
    bundle: true,
    format: 'esm',
    write: false,
    external: ['node:*'],
    alias: { 'scengine-ts': engine },
  });
  bundles.set(`/${name}.js`, outputFiles[0].contents);
}
const server = createServer(({ url }, response) => {
  if (url.startsWith('/kit/')) return response.end(readFileSync(join(kit, basename(url))));
  response.setHeader('content-type', bundles.has(url) ? 'text/javascript' : 'text/html');
  response.end(bundles.get(url) ?? `<script type="module" src="${url}.js"></script>`);
});
await new Promise((listening) => server.listen(0, '127.0.0.1', listening));

const files = readdirSync(kit).sort();
const options = { rooms: Number(flags.rooms), seed: Number(flags.seed), antialias: !flags['no-antialias'] };

/** Opens a bundle in a browser of its own. `use` gets a function that calls into it. */
async function inBrowser(name, use) {
  const browser = await launchBrowser([...DRIVERS[flags.driver], '--disable-gpu-watchdog']);
  try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/${name}`);
    const call = (method, ...args) =>
      page.evaluate(([method, args]) => globalThis.bench[method](...args), [method, args]);
    return await use(call, browser, page);
  } finally {
    await browser.close();
  }
}

function saveShot(name, url) {
  if (!flags.shots) return;
  mkdirSync(flags.shots, { recursive: true });
  writeFileSync(join(flags.shots, `${name}.png`), Buffer.from(url.split(',')[1], 'base64'));
}

async function measureIndirect(isOn) {
  const { picture, ...row } = await inBrowser('indirect', (call) => call('measure', files, options, isOn));
  saveShot(`indirect-${isOn}`, picture);
  return row;
}

function measure(name) {
  return inBrowser(name, async (call, browser, page) => {
    const rows = [];
    const started = await call('start', files, options);
    for (const camera of ['walk', 'overview']) {
      await call('frames', camera, 0, 100, true);
      await browser.startTracing(page, { categories: ['blink.user_timing'] });
      await call('frames', camera, 100, 160, true);
      const events = JSON.parse(await browser.stopTracing()).traceEvents;
      const clock = (mark) =>
        events
          .filter((e) => e.name === mark)
          .map((e) => e.tts)
          .sort((a, b) => a - b);
      const starts = clock('frame-start');
      const cpu = median(clock('frame-end').map((end, k) => (end - starts[k]) / 1000));
      // Whatever an engine kept from the shortened frames is stale by the time these are measured.
      await call('frames', camera === 'walk' ? 'overview' : 'walk', 0, 1, false);
      const whole = (await call('frames', camera, 0, 12, false)).slice(4);
      const of = (key) => Math.round(mean(whole.map((row) => row[key])));
      rows.push({
        engine: name,
        camera,
        cpu: Number(cpu.toFixed(2)),
        whole: of('whole'),
        draws: of('draws'),
        triangles: of('triangles'),
        ready: Math.round(started.ready),
        textureMB: Math.round(started.textureMB),
        longestTask: started.longestTask,
        objects: started.objects,
      });
      if (flags.shots) saveShot(`${camera}-${name}`, await call('picture', camera));
    }
    return rows;
  });
}

try {
  const rows = [];
  if (flags.indirect) rows.push(await measureIndirect(false), await measureIndirect(true));
  else for (const name of flags.engines.split(',')) rows.push(...(await measure(name)));
  console.table(rows);
  if (flags.json) writeFileSync(flags.json, JSON.stringify(rows));
} finally {
  server.close();
}
