// Bundles each module of docs/recipes.md as it stands, and uses it in a browser.
import { build } from 'esbuild';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../../.config/browser.mjs';
import { sourceOptions } from '../../.config/bundling.mjs';
import { DRIVERS } from '../../.config/drivers.mjs';
import { engineEntry, root } from '../../.config/paths.mjs';
import { blocksOf } from '../docs/samples.js';

const browser = await launchBrowser(DRIVERS[process.env.SCENGINE_DEVICE]);
afterAll(() => browser.close());

/** Runs `use` in a page, with the exports of the recipe that has `name`, of the engine, and of `more`. */
async function runRecipe(name, use, more = '') {
  const recipe = blocksOf('docs/recipes.md', 'ts').find((text) => text.includes(`function ${name}`));
  const { outputFiles } = await build({
    ...sourceOptions,
    alias: { ...sourceOptions.alias, 'scengine-ts': engineEntry },
    stdin: { contents: `${recipe} export * from 'scengine-ts'; ${more}`, loader: 'ts', resolveDir: root },
    format: 'iife',
    globalName: 'recipe',
    logLevel: 'error',
    write: false,
  });
  const page = await browser.newPage({ viewport: { width: 200, height: 100 } });
  onTestFinished(() => page.close());
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  await page.setContent(
    '<body style="margin: 0"><div style="position: relative; width: 200px; height: 100px"></div>',
  );
  await page.addScriptTag({ content: outputFiles[0].text });
  const result = await page.evaluate(`(${use})(recipe)`);
  expect(faults).toEqual([]);
  return result;
}

test('React draws under StrictMode, and again when the view changes', async () => {
  const more =
    "export { StrictMode, createElement as element } from 'react'; export { createRoot } from 'react-dom/client';";
  const use = async ({ createRoot, element, PerspectiveCamera, Scene, StrictMode, View, Viewport }) => {
    const app = createRoot(document.querySelector('div'));
    const pen = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
    const colors = [];
    for (const background of ['#f00', '#00f']) {
      const view = new View({
        scene: new Scene({ background }),
        camera: new PerspectiveCamera(),
        toneMapping: 'none',
      });
      app.render(element(StrictMode, null, element(Viewport, { view })));
      for (let frame = 0; frame < 20; frame++) await new Promise(requestAnimationFrame);
      pen.drawImage(document.querySelector('canvas'), 0, 0, 1, 1);
      colors.push([...pen.getImageData(0, 0, 1, 1).data]);
    }
    app.unmount();
    return colors;
  };
  expect(await runRecipe('Viewport', use, more)).toEqual([
    [255, 0, 0, 255],
    [0, 0, 255, 255],
  ]);
});

test('Rapier drops a cube on the floor, and its outlines are drawn', async () => {
  const use = async ({ dropCubes, Engine, Node, PerspectiveCamera, Scene, View }) => {
    const scene = new Scene();
    const cube = scene.add(new Node({ position: [0, 3, 0] }));
    const step = await dropCubes(scene, [cube]);
    for (let frame = 0; frame < 40; frame++) step(0.1);
    const engine = new Engine(new OffscreenCanvas(64, 64));
    engine.render(new View({ scene, camera: new PerspectiveCamera({ position: [0, 1, 3] }) }));
    const { data } = await engine.readPixels();
    return [cube.position[1], data.filter((value, i) => i % 4 < 3 && value > 50).length];
  };
  const [height, lit] = await runRecipe('dropCubes', use);
  expect(height).toBeCloseTo(0.5, 1);
  expect(lit).toBeGreaterThan(100);
});

test('an HTML label stands on its node, and hides behind the camera', async () => {
  const use = ({ Engine, Node, PerspectiveCamera, placeLabel, Scene, View }) => {
    const label = document.querySelector('div').appendChild(document.createElement('span'));
    label.textContent = 'Here';
    const view = new View({
      scene: new Scene(),
      camera: new PerspectiveCamera({ fov: Math.PI / 2 }),
      viewport: [0.5, 0, 0.5, 1],
    });
    new Engine(new OffscreenCanvas(200, 100)).render(view);
    placeLabel(label, new Node({ position: [1, -1, -2] }), view);
    const { left, right, bottom } = label.getBoundingClientRect();
    placeLabel(label, new Node({ position: [0, 0, 2] }), view);
    return [Math.round((left + right) / 2), Math.round(bottom), label.hidden];
  };
  expect(await runRecipe('placeLabel', use)).toEqual([175, 75, true]);
});
