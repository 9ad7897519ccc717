// Times a wet road with 500 billboard lights against 500 point lights. Run it with `node test/bench/billboards.mjs`.
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { launchBrowser } from '../../.config/browser.mjs';
import { sourceOptions } from '../../.config/bundling.mjs';

const RUNS = 5;
const SIZE = { width: 640, height: 360 };
const LAMP = { color: '#ffb45e', intensity: 60, range: 60 };
const folder = fileURLToPath(new URL('.', import.meta.url));

/** Runs in a page. Builds a road 24 m wide with 125 rows of four lamps, and sets `drawFrame(kind)`. */
async function buildRoad({ width, height, lamp, isNormalMapped }) {
  const { BillboardLight, Engine, Geometry, Mesh, Node, PerspectiveCamera, plane, PointLight } =
    globalThis.scengine;
  const { Scene, StandardMaterial, Texture, View } = globalThis.scengine;

  const data = new Uint8Array(4 * 256 * 256);
  const wave = (turns) => Math.sin(2 * Math.PI * turns);
  for (let i = 0; i < 256 * 256; i++) {
    const [u, v] = [(i % 256) / 256, Math.floor(i / 256) / 256];
    data.set([128 + 10 * wave(7 * u + wave(3 * v)), 128 + 10 * wave(11 * v + wave(2 * u)), 255, 255], 4 * i);
  }
  const normalMap = isNormalMapped ? new Texture({ width: 256, height: 256, data }) : null;
  const { positions, indices, uvs } = plane({ size: [24, 1200] });
  const geometry = new Geometry({
    positions,
    indices,
    uvs: uvs.map((value, i) => value * (i % 2 ? 100 : 2)),
  });
  const scene = new Scene({ background: '#000', ambient: [0.02, 0.02, 0.04] });
  scene.add(new Mesh(geometry, new StandardMaterial({ color: '#2a2b31', roughness: 0.2, normalMap })));

  const groups = { none: new Node(), billboards: new Node(), points: new Node() };
  for (let i = 0; i < 500; i++) {
    const position = [7 * (i % 4) - 10.5, 6, -4 * Math.floor(i / 4)];
    groups.billboards.add(new BillboardLight({ ...lamp, position }));
    groups.points.add(new PointLight({ ...lamp, position }));
  }
  for (const group of Object.values(groups)) scene.add(group);

  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const engine = new Engine(canvas, { autoResize: false });
  const camera = new PerspectiveCamera({ fov: 0.85, position: [0, 3, 10] }).lookAt([0, 1, -10]);
  const view = new View({ scene, camera });
  await engine.prepare(view);

  const gl = canvas.getContext('webgl2');
  const pixel = new Uint8Array(4);
  /** Reading a pixel waits for the GPU. The binding is put back, because the engine caches it. */
  const drain = () => {
    const bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
  };

  globalThis.drawFrame = async (kind) => {
    for (const [name, group] of Object.entries(groups)) group.visible = name === kind;
    // The frame of the switch is not timed.
    engine.render(view);
    drain();
    camera.translate([0, 0, -0.1]);
    const start = performance.now();
    engine.render(view);
    drain();
    const time = performance.now() - start;
    const { data } = await engine.readPixels();
    return { time, litPixels: data.filter((value, i) => i % 4 === 0 && value > 128).length };
  };
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const { outputFiles } = await build({
  ...sourceOptions,
  stdin: { contents: "export * from '../../engine/index.js';", resolveDir: folder },
  format: 'iife',
  globalName: 'scengine',
  write: false,
});

const browser = await launchBrowser();
try {
  console.log(`Chromium ${browser.version()}, ${cpus().length} x ${cpus()[0].model}`);
  console.log(`Whole frames at ${SIZE.width} x ${SIZE.height}, range ${LAMP.range} m, median of ${RUNS}\n`);
  console.log('| Road | No lamps ms | BillboardLight ms | PointLight ms | Ratio | Bright pixels of each |');
  console.log('|---|--:|--:|--:|--:|--:|');
  for (const isNormalMapped of [false, true]) {
    const page = await browser.newPage();
    await page.addScriptTag({ content: outputFiles[0].text });
    await page.evaluate(buildRoad, { ...SIZE, lamp: LAMP, isNormalMapped });
    // The kinds take turns, so that a busy machine slows all of them alike.
    const frames = { none: [], billboards: [], points: [] };
    for (let run = 0; run < RUNS; run++) {
      for (const kind in frames)
        frames[kind].push(await page.evaluate((kind) => globalThis.drawFrame(kind), kind));
    }
    await page.close();

    const lit = [frames.billboards[0].litPixels, frames.points[0].litPixels];
    if (lit.includes(0)) throw new Error('One kind of lamp drew no highlights.');
    const times = Object.values(frames).map((runs) => median(runs.map(({ time }) => time)));
    const cells = [
      isNormalMapped ? 'Normal-mapped' : 'Smooth',
      ...times.map(Math.round),
      (times[2] / times[1]).toFixed(1),
      lit.join(', '),
    ];
    console.log(`| ${cells.join(' | ')} |`);
  }
} finally {
  await browser.close();
}
