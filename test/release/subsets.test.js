// The other browser tests import every feature. A user's bundle has only some, and so other shaders.
import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { sourceOptions } from '../../.config/bundling.mjs';
import { engineEntry } from '../../.config/paths.mjs';
import { scratchFolder } from '../tooling/scratch.js';
import { openStatic } from './static-site.js';

const LIT_FLOOR = `scene.add(new E.Mesh(E.plane({ size: 9 }), new E.StandardMaterial({ roughness: 0.3 })));
  scene.add(new E.Mesh(E.box(), new E.StandardMaterial({ clearcoat: 1 }), { position: [0, 0.5, 0] }));`;

const PROGRAMS = {
  'unlit glass, under effects that are plain objects': `
    scene.add(new E.Mesh(E.sphere(), new E.UnlitMaterial()));
    scene.add(new E.Mesh(E.torus(), new E.UnlitMaterial({ color: '#f00', opacity: 0.5 })));
    const source = 'vec4 pixel(vec2 uv) { return screen(uv) * vec4(screenNormal(uv) / screenDepth(uv) + 0.7, 1); }';
    view.effects = ['lighting', 'hdr'].map((stage) => ({ stage, render: (context) => context.fullscreen(source) }));`,
  'a sun': `${LIT_FLOOR} scene.add(new E.DirectionalLight({ direction: [-1, -2, 1], shadows: true }));`,
  'a lamp': `${LIT_FLOOR} scene.add(new E.PointLight({ position: [1, 2, -1], intensity: 9, shadows: true }));`,
  'a billboard light': `${LIT_FLOOR} scene.add(new E.BillboardLight({ position: [2, 2, -3], intensity: 50 }));`,
  'a sky and nothing lit': `
    const data = Uint8Array.from({ length: 32 }, (_, i) => 37 * i);
    scene.background = scene.environment = new E.Texture({ width: 4, height: 2, data });`,
  'a morph': `
    const morphTargets = [{ positions: [0, 0, 0, 0, 0, 0, 0, 2, 0] }];
    const geometry = new E.Geometry({ positions: [0, 0, 0, 1, 0, 0, 0, 0, 0], morphTargets });
    scene.add(new E.Mesh(geometry, new E.UnlitMaterial(), { morphWeights: [1] }));`,
};

/** A script that draws, and gives the pixels. */
async function bundle(program, keepsAll) {
  const contents = `import * as E from ${JSON.stringify(engineEntry)};
    ${keepsAll ? 'globalThis.everything = E;' : ''}
    const scene = new E.Scene();
    const view = new E.View({ scene, camera: new E.PerspectiveCamera({ position: [0, 2, 3] }).lookAt([0, 0, 0]) });
    ${program}
    const engine = new E.Engine(new OffscreenCanvas(32, 32));
    engine.render(view);
    globalThis.pixels = engine.readPixels().then(({ data }) => [...data]);`;
  const stdin = { contents, resolveDir: '/' };
  const { outputFiles } = await build({
    ...sourceOptions,
    stdin,
    format: 'iife',
    write: false,
    logLevel: 'error',
  });
  return outputFiles[0].text;
}

test('a program draws the same with only the features that it imports as with all of them', async () => {
  const site = scratchFolder({ 'index.html': '<link rel="icon" href="data:," />' });
  onTestFinished(site.remove);
  const { page, faults, url } = await openStatic(site.path);
  await page.goto(url);
  const draw = (script) => page.evaluate(`${script}; pixels`);
  for (const [name, program] of Object.entries(PROGRAMS)) {
    const [some, all] = await Promise.all([bundle(program, false), bundle(program, true)]);
    expect(some.length, name).toBeLessThan(0.7 * all.length);
    const [picture, reference] = [await draw(some), await draw(all)];
    expect(new Set(reference).size, name).toBeGreaterThan(3);
    expect(Math.max(...picture.map((value, i) => Math.abs(value - reference[i]))), name).toBeLessThanOrEqual(
      1,
    );
  }
  expect(faults).toEqual([]);
});
