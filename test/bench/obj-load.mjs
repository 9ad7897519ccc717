// Times loadOBJ against three.js's OBJLoader on a million triangles. Run it with `node test/bench/obj-load.mjs`.
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { chromium } from 'playwright';
import { browserArguments, findBrowser } from '../../.config/browser.mjs';
import { sourceOptions } from '../../.config/bundling.mjs';
import { ensurePackages } from '../../.config/packages.mjs';

const RUNS = 5;
const TRIANGLES = 1_000_000;
const folder = fileURLToPath(new URL('.', import.meta.url));

/** Each sets `load(url)`, which gives the number of triangles. */
const LOADERS = {
  ours: `
    import { loadOBJ } from '../../engine/loaders/index.js';
    globalThis.load = async (url) => (await loadOBJ(url)).children[0].geometry.triangleCount;`,
  three: `
    import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
    globalThis.load = async (url) =>
      (await new OBJLoader().loadAsync(url)).children[0].geometry.attributes.position.count / 3;`,
};

/** Runs in a page. Writes a torus of 1000 x 500 quads, with Blender's precision, and gives its URL and size. */
function writeTorus({ quads, uvs, normals }) {
  const [columns, rows] = [1000, 500];
  const [v, vt, vn, f] = [[], [], [], []];
  const numbers = (values, digits) => values.map((value) => value.toFixed(digits)).join(' ');
  const corner = (column, row) => {
    const index = (column % columns) * rows + (row % rows) + 1;
    return [index, ...(uvs ? [index] : []), ...(normals ? [index] : [])].join('/');
  };
  for (let i = 0; i < columns; i++) {
    for (let j = 0; j < rows; j++) {
      const [around, across] = [(2 * Math.PI * i) / columns, (2 * Math.PI * j) / rows];
      const [x, z] = [Math.cos(around), Math.sin(around)];
      const [out, y] = [Math.cos(across), Math.sin(across)];
      v.push(`v ${numbers([x * (3 + out), y, z * (3 + out)], 6)}\n`);
      if (uvs) vt.push(`vt ${numbers([i / columns, j / rows], 6)}\n`);
      if (normals) vn.push(`vn ${numbers([x * out, y, z * out], 4)}\n`);
      const [a, b, c, d] = [corner(i, j), corner(i, j + 1), corner(i + 1, j + 1), corner(i + 1, j)];
      f.push(quads ? `f ${a} ${b} ${c} ${d}\n` : `f ${a} ${b} ${c}\nf ${a} ${c} ${d}\n`);
    }
  }
  const blob = new Blob([v, vt, vn, f].map((lines) => lines.join('')));
  return { url: URL.createObjectURL(blob), size: blob.size };
}

/** One load in a page of its own, with nothing compiled yet, as a player meets it. */
async function timeLoad(open, script, url) {
  const page = await open();
  await page.addScriptTag({ content: script });
  const { triangles, time } = await page.evaluate(async (url) => {
    const start = performance.now();
    const triangles = await globalThis.load(url);
    return { triangles, time: performance.now() - start };
  }, url);
  await page.close();
  if (triangles !== TRIANGLES) throw new Error(`A loader gave ${triangles} triangles.`);
  return time;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

ensurePackages(folder);
const scripts = {};
for (const [name, contents] of Object.entries(LOADERS)) {
  const stdin = { contents, resolveDir: folder };
  const { outputFiles } = await build({
    ...sourceOptions,
    stdin,
    format: 'iife',
    minify: true,
    write: false,
  });
  scripts[name] = outputFiles[0].text;
}

const browser = await chromium.launch({ executablePath: findBrowser(), args: browserArguments });
try {
  // Pages of one origin can read each other's blobs. The route answers for it, so there is no server.
  const context = await browser.newContext();
  await context.route('http://localhost/', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  const open = async () => {
    const page = await context.newPage();
    await page.goto('http://localhost/');
    return page;
  };

  console.log(`Chromium ${browser.version()}, ${cpus().length} x ${cpus()[0].model}, median of ${RUNS}\n`);
  console.log('| Faces | Corners | MB | loadOBJ ms | OBJLoader ms | Ratio |\n|---|---|--:|--:|--:|--:|');
  for (const quads of [false, true]) {
    for (const corners of ['v/vt/vn', 'v/vt', 'v']) {
      const writer = await open();
      const shape = { quads, uvs: corners.includes('vt'), normals: corners.includes('vn') };
      const { url, size } = await writer.evaluate(writeTorus, shape);
      const times = { ours: [], three: [] };
      for (let run = 0; run < RUNS; run++) {
        for (const name in times) times[name].push(await timeLoad(open, scripts[name], url));
      }
      await writer.close();
      const [ours, three] = [median(times.ours), median(times.three)];
      const figures = [size / 1e6, ours, three].map(Math.round);
      const cells = [quads ? 'Quads' : 'Triangles', `\`${corners}\``, ...figures, (three / ours).toFixed(1)];
      console.log(`| ${cells.join(' | ')} |`);
    }
  }
} finally {
  await browser.close();
}
