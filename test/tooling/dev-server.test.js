import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { launchBrowser } from '../../.config/browser.mjs';
import { startDevServer } from '../../.config/dev-server.mjs';
import { buildDocs } from '../../.config/docs.mjs';
import { root } from '../../.config/paths.mjs';
import { scratchFolder } from './scratch.js';

// TypeDoc takes some seconds, and the site's tests run it.
vi.mock('../../.config/docs.mjs', () => ({ buildDocs: vi.fn() }));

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
  return { ...project, url: server.url, get: (path, headers) => fetch(server.url + path, { headers }) };
}

afterEach(() => vi.restoreAllMocks());

test('serves the files of demos/, and sources as they were written', async () => {
  const { get } = await serve();
  expect(await (await get('?query')).text()).toMatch(/^<script [^>]*><\/script>\s*gallery$/);
  expect(await (await get('cube/main.ts')).text()).toBe(MAIN);
  expect(await (await get('cube/modèle 1.OBJ')).text()).toBe('v 0 0 0');
  const style = await get('common/page.css', { accept: 'text/css' });
  expect(style.headers.get('content-type')).toContain('text/css');
  expect(await style.text()).toBe('h1 { opacity: 1 }');
});

test("adds the slash to a demo's address", async () => {
  const { get, url } = await serve();
  expect((await get('cube')).url).toBe(`${url}cube/`);
});

test('builds the docs once, when they are first asked for, and serves them as they are', async () => {
  const { get, path, write } = await serve();
  buildDocs.mockImplementation(async () => {
    write('out/docs/index.html', 'manual');
    write('out/docs/assets/main.js', "import 'nothing'");
  });
  expect(buildDocs).not.toHaveBeenCalled();
  expect(await (await get('docs/')).text()).toBe('manual');
  const withoutSlash = await get('docs?q=1');
  expect([withoutSlash.url, await withoutSlash.text()]).toEqual([
    expect.stringMatching(/\/docs\/\?q=1$/),
    'manual',
  ]);
  expect(await (await get('docs/assets/main.js')).text()).toBe("import 'nothing'");
  expect((await get('docs/..%2F..%2Fprivate.html')).status).toBe(404);
  expect(buildDocs.mock.calls).toEqual([[join(path, 'out', 'docs')]]);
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
    '__open-in-editor',
  ];
  for (const name of refused) expect((await get(name)).status, name).toBe(404);
  expect((await get('%E0%A4%A')).status).toBe(400);
});

test("serves nothing else by Vite's own addresses", async () => {
  for (const level of ['warn', 'error']) vi.spyOn(console, level).mockImplementation(() => {});
  const { get, path, write } = await serve();
  write('private.ts', "export default 'classified';");
  write('private.txt', 'classified');
  const byPath = (name) => get(`@fs${pathToFileURL(join(path, name)).pathname}`);
  expect(await (await byPath('engine/index.ts')).text()).toContain('engine ');
  for (const name of ['private.ts', 'private.txt']) expect((await byPath(name)).status, name).toBe(403);
});

test('npm start prints its address on the loopback, and refuses a bad PORT', async () => {
  function start(PORT) {
    const child = spawn(process.execPath, [join(root, '.config', 'start.mjs')], {
      env: { ...process.env, PORT },
    });
    onTestFinished(() => child.kill());
    return child;
  }
  const [printed] = await once(start('0').stdout, 'data');
  const [, url] = /^The gallery is at (http:\/\/127\.0\.0\.1:\d+\/)\n$/.exec(printed);
  expect(await (await fetch(url)).text()).toContain('data-demo');

  const refused = start('eighty');
  const [[message], [code]] = await Promise.all([once(refused.stderr, 'data'), once(refused, 'exit')]);
  expect([String(message), code]).toEqual([expect.stringContaining('PORT is "eighty"'), 1]);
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

  async function openCube() {
    const site = await serve({ liveReload: true });
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    // An edit is told only to pages that have connected.
    const connected = page.waitForEvent('console', (message) => message.text() === '[vite] connected.');
    await page.goto(`${site.url}cube/`);
    await connected;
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

  test('a page reloads when a model changes', async () => {
    const { page, write } = await openCube();
    await page.evaluate(() => (window.isStale = true));
    const reloaded = page.waitForEvent('load');
    write('demos/cube/modèle 1.OBJ', 'v 1 1 1');
    await reloaded;
    expect(await page.evaluate(() => window.isStale)).toBeUndefined();
  });

  test('a page gets the Draco decoder and the MTL reader, and shows a source as text', async () => {
    const { page, write, url } = await openCube();
    write(
      'engine/index.ts',
      `import { MaterialLibrary } from 'webgl-obj-loader';
      const { Decoder } = await (await import('draco3dgltf')).createDecoderModule();
      export const word = Object.keys(new MaterialLibrary('newmtl paint').materials) + ' ' + typeof Decoder;`,
    );
    await page.getByText('demo paint function').waitFor();
    await page.goto(`${url}cube/main.ts`);
    expect(await page.textContent('pre')).toBe(MAIN);
  });

  test('a build error is printed and shown as text, and goes away with its cause', async () => {
    const printed = vi.spyOn(console, 'error').mockImplementation(() => {});
    const { page, write } = await openCube();

    write('engine/index.ts', "\nimport './<b>bold</b>';");
    const overlay = page.locator('vite-error-overlay');
    expect(await overlay.locator('.file').textContent()).toContain('engine/index.ts:2:');
    expect(await overlay.locator('.message').textContent()).toContain('<b>bold</b>');
    // Vite colours the file's name in a terminal, and where CI is set.
    expect(stripVTControlCharacters(printed.mock.calls.join())).toContain('engine/index.ts:2:');

    write('engine/index.ts', ENGINE);
    await page.getByText('demo engine shader').waitFor();
    expect(await overlay.count()).toBe(0);
  });
});
