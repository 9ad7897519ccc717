import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { root } from '../../.config/paths.mjs';
import { demoLinks, startGallery, waitForPicture } from './gallery.js';

const PHONE = { width: 320, height: 400 };
const PATIENCE = { timeout: 30_000 };

const gallery = await startGallery();
const links = await demoLinks(gallery);
afterAll(() => gallery.close());

/** Opens a page, and lists its console errors, uncaught errors, GL errors and failed requests. */
async function open(path, beforeScripts) {
  const page = await gallery.newPage({ viewport: PHONE });
  onTestFinished(() => page.close());
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error' || /INVALID_|WebGL:/.test(message.text())) faults.push(message.text());
  });
  if (beforeScripts) await page.addInitScript(beforeScripts);
  await page.goto(gallery.url + path);
  await waitForPicture(page);
  return { page, faults };
}

/** The canvas as 32 x 32 RGB pixels. */
function pictureOf(page) {
  return page.evaluate(() => {
    const context = new OffscreenCanvas(32, 32).getContext('2d');
    context.drawImage(document.querySelector('canvas'), 0, 0, 32, 32);
    const { data } = context.getImageData(0, 0, 32, 32);
    return Array.from({ length: 32 * 32 }, (_, i) => [...data.subarray(4 * i, 4 * i + 3)]);
  });
}

const shareOf = (picture, isCounted) => picture.filter(isCounted).length / picture.length;
const isGreen = ([red, green, blue]) => green > 60 && green > 2 * Math.max(red, blue);

/** How much of the next frame is green. */
async function greenShare(page) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return shareOf(await pictureOf(page), isGreen);
}

/** Runs in the page. A software renderer's further frames would only hold the test up. */
function stopOnceDrawn() {
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      if (!/[1-9]/.test(document.querySelector('[data-figure=triangles] dd')?.textContent)) callback(time);
    });
}

async function expectSoundPage({ page, faults }) {
  const picture = await pictureOf(page);
  const state = await page.evaluate(() => ({
    glError: document.querySelector('canvas').getContext('webgl2').getError(),
    scrollsSideways: document.documentElement.scrollWidth > innerWidth,
    inlineScripts: document.querySelectorAll('script:not([src])').length,
  }));
  expect(faults).toEqual([]);
  expect(state).toEqual({ glError: 0, scrollsSideways: false, inlineScripts: 0 });
  // A backdrop alone is dark and has few colours.
  expect(shareOf(picture, (pixel) => Math.max(...pixel) > 110)).toBeGreaterThan(0.01);
  expect(new Set(picture.map((pixel) => pixel.map((value) => value >> 4).join())).size).toBeGreaterThan(25);
}

test('every demo has a card', () => {
  const demos = join(root, 'demos');
  const folders = readdirSync(demos).filter((name) => existsSync(join(demos, name, 'index.html')));
  expect(links.toSorted()).toEqual(folders.map((name) => `${name}/`).sort());
});

test('the gallery draws a crowd in a few draws, sheds load when slow, and rests while scrolled away', async () => {
  const opened = await open('', () => {
    // Every frame seems slow, whatever the machine.
    const now = performance.now.bind(performance);
    performance.now = () => 1000 * now();
    const { prototype } = WebGL2RenderingContext;
    const draw = prototype.drawArrays;
    prototype.drawArrays = function (...args) {
      window.hasDrawn = true;
      draw.apply(this, args);
    };
  });
  const { page } = opened;
  await page.locator('#slow').waitFor();
  await expectSoundPage(opened);
  const figure = async (name) =>
    Number((await page.textContent(`[data-figure=${name}] dd`)).replaceAll(',', ''));
  expect(await figure('visible')).toBeGreaterThan(3000);
  expect(await figure('draws')).toBeLessThanOrEqual(20);

  const drawsAt = (top) =>
    page.evaluate(async (top) => {
      scrollTo({ top });
      window.hasDrawn = false;
      for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
      return window.hasDrawn;
    }, top);
  await expect.poll(() => drawsAt(1e4), PATIENCE).toBe(false);
  // Longer than the rest that any scrolling earns.
  await page.waitForTimeout(800);
  expect(await page.evaluate(() => window.hasDrawn)).toBe(false);
  await expect.poll(() => drawsAt(0), PATIENCE).toBe(true);
});

test.each(links)('%s draws with no error, and links back and to its source', async (link) => {
  const opened = await open(link, stopOnceDrawn);
  await expectSoundPage(opened);
  const [back, source] = await opened.page.$$eval('nav a', (anchors) => anchors.map(({ href }) => href));
  expect(back).toBe(gallery.url);
  expect(await (await fetch(source)).text()).toContain("from 'scengine-ts'");
});

test.each(['', links[0]])('"/%s" says so where there is no WebGL2', async (path) => {
  const { page } = await open(path, () => (HTMLCanvasElement.prototype.getContext = () => null));
  expect(await page.getByRole('alert').textContent()).toMatch(/no WebGL2/);
});

describe('the model viewer', () => {
  /** A tetrahedron 1 cm across and 5 km from the origin. */
  const OBJ = `mtllib paint.mtl\nusemtl paint\nvt 0.5 0.5
    v 5000 0 0\nv 5000.01 0.01 0\nv 5000.01 0 0.01\nv 5000 0.01 0.01
    f 1/1 2/1 3/1\nf 1/1 4/1 2/1\nf 1/1 3/1 4/1\nf 2/1 4/1 3/1`;

  /** Writes files into a new folder, and gives a function from a name there to its path. */
  function writeFiles(files) {
    const folder = mkdtempSync(join(tmpdir(), 'scengine-viewer-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    }
    return (name) => join(folder, name);
  }

  /** As from the desktop: a scripted event could hold no folder. */
  async function drop(page, ...files) {
    const session = await page.context().newCDPSession(page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await session.send('Input.dispatchDragEvent', { type, x: 100, y: 100, data });
    }
  }

  test('frames a dropped folder, and lists warnings and errors as text', async () => {
    const { page, faults } = await open('model-viewer/');
    const png = await page.evaluate(() => {
      const context = document.createElement('canvas').getContext('2d');
      context.fillStyle = '#0f0';
      context.fillRect(0, 0, 300, 150);
      return context.canvas.toDataURL().split(',')[1];
    });
    const path = writeFiles({
      'kit/._gem #1.obj': 'not a model',
      'kit/gem #1.OBJ': OBJ,
      'kit/paint.mtl': 'newmtl paint\nmap_Kd maps/green.png',
      'kit/maps/green.png': Buffer.from(png, 'base64'),
      'broken.obj': 'v 0 0 0\nv 1 <b> 0',
    });
    const messages = () => page.textContent('#messages');
    expect(await messages()).toBe('');

    await drop(page, path('kit'));
    await expect.poll(() => page.textContent('#name'), PATIENCE).toBe('gem #1.OBJ');
    expect(await greenShare(page)).toBeGreaterThan(0.1);
    expect(await messages()).toBe('');

    await drop(page, path('broken.obj'));
    await expect.poll(messages, PATIENCE).toMatch(/broken\.obj, line 2.*<b>/);
    await drop(page, path('kit/paint.mtl'));
    await expect.poll(messages, PATIENCE).toMatch(/no \.obj file/);
    expect(await greenShare(page)).toBeGreaterThan(0.1);

    const chooser = page.waitForEvent('filechooser');
    await page.press('#choose-files', 'Enter');
    await (await chooser).setFiles([path('kit/gem #1.OBJ'), path('kit/paint.mtl')]);
    await expect.poll(messages, PATIENCE).toMatch(/green\.png/);
    expect(await greenShare(page)).toBe(0);
    expect(faults).toEqual([]);
  });
});

test('the shader editor reloads an included file, and keeps the picture while it shows an error', async () => {
  const { page, faults } = await open('shader-editor/');
  const status = () => page.textContent('output');
  const edit = async (file, change) => {
    await page.getByRole('button', { name: file }).press('Enter');
    await page.fill('textarea', change(await page.inputValue('textarea')));
  };
  expect(await greenShare(page)).toBeLessThan(0.05);
  await edit('planet.glsl', (text) =>
    text.replace(/}\s*$/, 's.color = vec3(0); s.emissive = vec3(0, 1, 0); }'),
  );
  await expect.poll(() => greenShare(page), PATIENCE).toBeGreaterThan(0.1);

  const mistake = '\n\nfloat wrong = nowhere;\n';
  await edit('noise.glsl', (text) => mistake + text);
  await expect.poll(status, PATIENCE).toMatch(/^noise\.glsl:3: .*nowhere/);
  expect(await page.locator('.tabs .wrong, pre .wrong').allTextContents()).toEqual([
    'noise.glsl',
    mistake.trim(),
  ]);
  expect(await greenShare(page)).toBeGreaterThan(0.1);

  const unfed = '\nuniform float glow;';
  await edit('noise.glsl', (text) => text.replace(mistake, '') + unfed);
  await edit('planet.glsl', (text) => text.replace('vec3(0, 1, 0)', 'vec3(glow)'));
  await expect.poll(status, PATIENCE).toMatch(/uniform "glow"/);

  await edit('noise.glsl', (text) => text.replace(unfed, 'const float glow = 1.0;'));
  await expect.poll(status, PATIENCE).toBe('No errors.');
  expect(faults).toEqual([]);
});
