import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { launchBrowser } from '../../.config/browser.mjs';
import { startDevServer } from '../../.config/dev-server.mjs';
import { scratchFolder } from './scratch.js';

const PAGE = `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="../common/page.css">
  <h1>cube</h1><p></p><script type="module" src="./main.js"></script>`;
const MAIN = `import { word } from 'scengine-ts';
  import '../common/title.js';
  const text: string = 'demo ' + word;
  document.querySelector('p')!.textContent = text;`;
const ENGINE = "import glsl from '../shaders/word.glsl'; export const word = 'engine ' + glsl;";

async function serve(options) {
  const project = scratchFolder({
    'package.json': '{ "sideEffects": false }',
    'private.html': 'private',
    'engine/index.ts': ENGINE,
    'shaders/word.glsl': 'shader',
    'demos/index.html': 'gallery',
    'demos/.hidden.html': 'hidden',
    'demos/notes.txt': 'notes',
    'demos/common/page.css': 'h1 { opacity: 1 }',
    'demos/common/title.ts': "document.title = 'titled';",
    'demos/cube/index.html': PAGE,
    'demos/cube/main.ts': MAIN,
    'demos/cube/modèle 1.OBJ': 'v 0 0 0',
  });
  const server = await startDevServer({ project: project.path, ...options });
  onTestFinished(async () => {
    await server.close();
    project.remove();
  });
  return { ...project, url: server.url, get: (path) => fetch(server.url + path) };
}

test('serves the files of demos/ as they are', async () => {
  const { get } = await serve();
  expect(await (await get('?query')).text()).toBe('gallery');
  expect(await (await get('cube/main.ts')).text()).toBe(MAIN);
  expect(await (await get('cube/modèle 1.OBJ')).text()).toBe('v 0 0 0');
  expect((await get('common/page.css')).headers.get('content-type')).toContain('text/css');
});

test("adds the slash to a demo's address", async () => {
  const { get, url } = await serve();
  expect((await get('cube')).url).toBe(`${url}cube/`);
});

test('serves nothing else', async () => {
  const { get, path } = await serve();
  symlinkSync(path, join(path, 'demos', 'link'), 'junction');
  const refused = [
    '..%2Fprivate.html',
    '..%5Cprivate.html',
    'link/private.html',
    '.hidden.html',
    'notes.txt',
  ];
  for (const name of refused) expect((await get(name)).status, name).toBe(404);
  expect((await get('%E0%A4%A')).status).toBe(400);
});

test('moves on when its port is taken', async () => {
  const taken = Number(new URL((await serve()).url).port);
  const { url, get } = await serve({ port: taken });
  expect(Number(new URL(url).port)).toBeGreaterThan(taken);
  expect((await get('')).status).toBe(200);
});

describe('with live reload', () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
    return () => browser.close();
  });
  afterAll(() => vi.restoreAllMocks());

  async function openCube() {
    const site = await serve({ liveReload: true });
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    await page.goto(`${site.url}cube/`);
    return { ...site, page };
  }

  test('a page follows edits to shaders, the engine and demos', async () => {
    const { page, write } = await openCube();
    expect(await page.textContent('p')).toBe('demo engine shader');
    expect(await page.title()).toBe('titled');

    write('shaders/word.glsl', 'edited');
    await page.getByText('demo engine edited').waitFor();
    write('engine/index.ts', "export const word = 'rewritten';");
    await page.getByText('demo rewritten').waitFor();
    write('demos/cube/index.html', PAGE.replace('cube', 'sphere'));
    await page.getByText('sphere').waitFor();
    write('demos/common/page.css', 'h1 { opacity: 0.5 }');
    await page.waitForFunction(() => getComputedStyle(document.querySelector('h1')).opacity === '0.5');
  });

  test('a build error is printed and shown as text, and goes away with its cause', async () => {
    const printed = vi.spyOn(console, 'error').mockImplementation(() => {});
    const { page, write } = await openCube();

    write('engine/index.ts', "\nimport './<b>bold</b>';");
    expect(await page.getByRole('alert').textContent()).toContain('engine/index.ts:2:');
    expect(await page.getByRole('alert').textContent()).toContain('<b>bold</b>');
    expect(printed).toHaveBeenCalledWith(expect.stringContaining('engine/index.ts:2:'));

    write('engine/index.ts', ENGINE);
    await page.getByText('demo engine shader').waitFor();
  });
});
