import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { afterAll, describe, expect, test as plainTest, vi } from 'vitest';
import { root } from '../../.config/paths.mjs';
import { demoLinks, startGallery, waitForPicture } from './gallery.js';

/** A phone's layout, with so few pixels that frames and shadow maps cost a software renderer little. */
const SCREEN = { viewport: { width: 320, height: 400 }, deviceScaleFactor: 0.25 };
const PATIENCE = { timeout: 90_000 };

// Nearly all the time goes on compiling, which a browser does on one core. So two browsers share the tests.
const galleries = await Promise.all([startGallery(), startGallery()]);
const idle = [...galleries];
const links = await demoLinks(galleries[0]);
vi.setConfig({ maxConcurrency: galleries.length });
afterAll(() => Promise.all(galleries.map((gallery) => gallery.close())));

const test = plainTest.concurrent;

/** Opens a page for a test, and lists its console errors, uncaught errors, GL errors and failed requests. */
async function open({ onTestFinished }, path, beforeScripts, screen = SCREEN, ready = waitForPicture) {
  const gallery = idle.pop();
  const page = await gallery.newPage(screen);
  onTestFinished(() => page.close().finally(() => idle.push(gallery)));
  page.setDefaultTimeout(PATIENCE.timeout);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error' || /INVALID_|WebGL:/.test(message.text())) faults.push(message.text());
  });
  await page.addInitScript(beforeScripts);
  await page.goto(gallery.url + path);
  await ready(page);
  return { page, faults, home: gallery.url };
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

/** The picture of one more frame. */
async function nextPicture(page) {
  await page.evaluate(() => window.drawFrame());
  return pictureOf(page);
}

const greenShare = async (page) => shareOf(await nextPicture(page), isGreen);

/** Runs in the page. After the first picture, frames come only from `drawFrame`, as each holds the test up. */
function drawOnRequest() {
  const request = requestAnimationFrame;
  const held = [];
  const hasDrawn = () => /[1-9]/.test(document.querySelector('[data-figure=triangles] dd')?.textContent);
  window.requestAnimationFrame = (callback) =>
    request((time) => (hasDrawn() ? held.push(callback) : callback(time)));
  window.drawFrame = async () => {
    await new Promise(request);
    for (const callback of held.splice(0)) callback(performance.now());
  };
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

test('the gallery draws a crowd in a few draws, sheds load when slow, and rests while scrolled away', async (context) => {
  const seemSlow = () => {
    // Every frame seems slow, whatever the machine.
    const now = performance.now.bind(performance);
    performance.now = () => 1000 * now();
    const { prototype } = WebGL2RenderingContext;
    const draw = prototype.drawArrays;
    prototype.drawArrays = function (...args) {
      window.hasDrawn = true;
      draw.apply(this, args);
    };
    const timers = new Map();
    const { setTimeout: set, clearTimeout: clear } = window;
    window.setTimeout = (callback, delay) => {
      const id = set(() => timers.delete(id) && callback(), delay);
      timers.set(id, callback);
      return id;
    };
    window.clearTimeout = (id) => (timers.delete(id), clear(id));
    window.runTimersNow = () => [...timers].forEach(([id, callback]) => timers.delete(id) && callback());
  };
  // It draws no fewer pixels than half of the CSS ones, so it needs more than that to shed any.
  const opened = await open(context, '', seemSlow, { ...SCREEN, deviceScaleFactor: 1 });
  const { page } = opened;
  await page.locator('#slow').waitFor();
  await expectSoundPage(opened);
  expect(await page.innerText('.pitch')).toMatch(/3D renderer for browser games/);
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
  await context.expect.poll(() => drawsAt(1e4), PATIENCE).toBe(false);
  // Any scrolling earns a short rest, which a timer ends.
  await page.evaluate(() => window.runTimersNow());
  expect(await page.evaluate(() => window.hasDrawn)).toBe(false);
  expect(await drawsAt(1e4)).toBe(false);
  await context.expect.poll(() => drawsAt(0), PATIENCE).toBe(true);
});

/** Opens a demo, and checks that it draws with no error, and links back and to its source. */
async function openDemo(context, link) {
  const opened = await open(context, link, drawOnRequest);
  await expectSoundPage(opened);
  const [back, source] = await opened.page.$$eval('nav a', (anchors) => anchors.map(({ href }) => href));
  expect(back).toBe(opened.home);
  expect(await (await fetch(source)).text()).toContain("from 'scengine-ts'");
  return opened;
}

/** Flips the demo's switch, and gives the share of the picture that turns brighter and darker. */
async function switchOff(page) {
  const before = await pictureOf(page);
  await page.getByRole('switch').press('Space');
  const sum = ([red, green, blue]) => red + green + blue;
  const changes = (await nextPicture(page)).map((pixel, i) => sum(pixel) - sum(before[i]));
  return { brighter: shareOf(changes, (by) => by > 12), darker: shareOf(changes, (by) => by < -12) };
}

// Compiling is most of a page's cost, so each is opened once: here, in its own test below, or in racer.test.js.
const SWITCHES = { 'sun-shadows/': 'brighter', 'ssao/': 'brighter', 'lamps/': 'darker' };
const TESTED_BELOW = [
  ...Object.keys(SWITCHES),
  'configurator/',
  'materials/',
  'model-viewer/',
  'shader-editor/',
  'filters/',
  'device-check/',
];
const others = links.filter((link) => !TESTED_BELOW.includes(link) && link !== 'racer/');
test.for(others)('%s draws with no error', (link, context) => openDemo(context, link));

test.for(Object.entries(SWITCHES))(
  '%s draws, and is %s when switched off',
  async ([link, change], context) => {
    const { page, faults } = await openDemo(context, link);
    expect((await switchOff(page))[change]).toBeGreaterThan(0.1);
    expect(faults).toEqual([]);
  },
);

test('the configurator changes its variant, and saves a picture that is clear around the set', async (context) => {
  const { page, faults } = await openDemo(context, 'configurator/');
  const roseShare = async () =>
    shareOf(await nextPicture(page), ([red, green, blue]) => red > 100 && red > 1.6 * green && blue > green);
  expect(await roseShare()).toBeLessThan(0.01);
  await page.getByRole('combobox').selectOption('Rose');
  expect(await roseShare()).toBeGreaterThan(0.02);
  const saving = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save a picture' }).dispatchEvent('click');
  const download = await saving;
  const alphas = await page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(16, 16).getContext('2d');
      context.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0, 16, 16);
      return [...context.getImageData(0, 0, 16, 16).data].filter((_, i) => i % 4 === 3);
    },
    [...readFileSync(await download.path())],
  );
  expect([download.suggestedFilename(), alphas[0], Math.max(...alphas)]).toEqual(['Rose.png', 0, 255]);
  expect(faults).toEqual([]);
});

test('the materials are lit by a chosen .hdr file, and a broken one is named', async (context) => {
  const { page, faults } = await openDemo(context, 'materials/');
  const choose = (name, buffer) => page.setInputFiles('input[type=file]', { name, mimeType: '', buffer });
  await choose('broken.hdr', Buffer.from('no image'));
  expect(await page.getByRole('alert').textContent()).toContain('broken.hdr');
  expect(await greenShare(page)).toBe(0);
  await page.getByRole('button', { name: 'Close' }).press('Enter');
  expect(await page.getByRole('alert').count()).toBe(0);
  await choose('broken.hdr', Buffer.from('no image'));
  await page.getByRole('alert').waitFor();

  const header = '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n';
  await choose('green #1.hdr', Buffer.from([...Buffer.from(header), 0, 128, 0, 129, 0, 128, 0, 129]));
  await page.getByRole('alert').waitFor({ state: 'detached' });
  expect(await greenShare(page)).toBeGreaterThan(0.85);
  expect(faults).toEqual(Array(2).fill(expect.stringContaining('broken.hdr')));
});

test('the device check passes, gives a report, and sends nothing', async (context) => {
  const requests = [];
  const finished = (page) => {
    page.on('request', (request) => requests.push(request.url()));
    return page.locator('#copy:enabled').waitFor({ timeout: 240_000 });
  };
  const { page, faults } = await open(context, 'device-check/', () => {}, SCREEN, finished);
  const report = await page.inputValue('#report');
  expect(report.match(/^(FAIL|Stopped).*/gm)).toBe(null);
  expect(report).toMatch(/GPU: .+[^]*(\d\d) of \1 pictures[^]*(main thread [\d.]+ ms[^]*){4}/);
  expect(await page.locator('#cases canvas').count()).toBeGreaterThan(30);
  expect([faults, requests]).toEqual([[], []]);
});

test.for(['', 'crowd/'])('"/%s" says so where there is no WebGL2', async (path, context) => {
  const { page } = await open(context, path, () => (HTMLCanvasElement.prototype.getContext = () => null));
  expect(await page.getByRole('alert').textContent()).toMatch(/no WebGL2/);
});

/** Runs in the page. With no frames there is nothing to compile, which is most of a page's cost. */
const noFrames = () => (window.requestAnimationFrame = () => 0);
const hasModel = (page) => page.locator('#facts', { hasText: 'triangle' }).waitFor();

test.for(['model-viewer/', 'particles/'])(
  'the panels of %s fold, and do so by themselves in a short window',
  async (link, context) => {
    const screen = { ...SCREEN, viewport: { width: 800, height: 450 } };
    const { page, faults } = await open(context, link, noFrames, screen, (page) =>
      page.locator('.lil-controller').last().waitFor({ state: 'attached' }),
    );
    const coveredShare = () =>
      page.$$eval(
        'header, aside, footer',
        (panels) =>
          panels.reduce((sum, panel) => sum + panel.offsetWidth * panel.offsetHeight, 0) /
          (innerWidth * innerHeight),
      );
    expect(await coveredShare()).toBeLessThan(0.12);
    await page.getByRole('button', { name: 'Show panels' }).press('Enter');
    expect(await coveredShare()).toBeGreaterThan(0.25);
    await page.getByRole('button', { name: 'Fold panels' }).press('Enter');
    expect(await coveredShare()).toBeLessThan(0.12);
    await page.setViewportSize({ width: 800, height: 700 });
    await context.expect.poll(() => page.isVisible('header p'), PATIENCE).toBe(true);
    expect(faults).toEqual([]);
  },
);

describe.concurrent('the model viewer', () => {
  /** A tetrahedron 1 cm across and 5 km from the origin. */
  const OBJ = `mtllib paint.mtl\nusemtl paint\nvt 0.5 0.5
    v 5000 0 0\nv 5000.01 0.01 0\nv 5000.01 0 0.01\nv 5000 0.01 0.01
    f 1/1 2/1 3/1\nf 1/1 4/1 2/1\nf 1/1 3/1 4/1\nf 2/1 4/1 3/1`;

  /** Writes files into a new folder, and gives a function from a name there to its path. */
  function writeFiles({ onTestFinished }, files) {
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

  test('frames a dropped folder, and lists warnings and errors as text', async (context) => {
    const { page, faults } = await openDemo(context, 'model-viewer/');
    const png = await page.evaluate(() => {
      const context = document.createElement('canvas').getContext('2d');
      context.fillStyle = '#0f0';
      context.fillRect(0, 0, 300, 150);
      return context.canvas.toDataURL().split(',')[1];
    });
    const [gltf, data] = await triangleGLTF('front/front.gltf');
    const path = writeFiles(context, {
      'kit/._gem #1.obj': 'not a model',
      'kit/gem #1.OBJ': OBJ,
      'kit/paint.mtl': 'newmtl paint\nmap_Kd maps/green.png',
      'kit/maps/green.png': Buffer.from(png, 'base64'),
      'broken.obj': 'v 0 0 0\nv 1 <b> 0',
      'front/front.obj':
        'mtllib front.mtl\nusemtl green\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nusemtl red\nv 0 0 -0.01\nv 1 0 -0.01\nv 0 1 -0.01\nf 4 6 5',
      'front/front.mtl': 'newmtl green\nKd 0 1 0\nnewmtl red\nKd 1 0 0',
      ...gltf,
      'front/the data.bin': data['the data.bin'],
    });
    const messages = () => page.textContent('#messages');
    expect(await messages()).toBe('');

    await drop(page, path('kit'));
    await context.expect.poll(() => page.textContent('#name'), PATIENCE).toBe('gem #1.OBJ');
    expect(await greenShare(page)).toBeGreaterThan(0.1);
    expect(await messages()).toBe('');

    await drop(page, path('broken.obj'));
    await context.expect.poll(messages, PATIENCE).toMatch(/broken\.obj, line 2.*<b>/);
    expect(await greenShare(page)).toBeGreaterThan(0.1);

    const chooser = page.waitForEvent('filechooser');
    await page.press('#choose-files', 'Enter');
    await (await chooser).setFiles([path('kit/gem #1.OBJ'), path('kit/paint.mtl')]);
    await context.expect.poll(messages, PATIENCE).toMatch(/green\.png/);
    expect(await greenShare(page)).toBe(0);
    await drop(page, path('kit/maps'));
    await context.expect.poll(() => greenShare(page), PATIENCE).toBeGreaterThan(0.1);
    expect(await messages()).toBe('');

    // Each is green only on the side that faces +Z.
    for (const name of ['front.obj', 'front.gltf']) {
      await drop(page, path('front'));
      await page.getByRole('combobox', { name: 'Model' }).selectOption(`front/${name}`, { force: true });
      await context.expect.poll(() => page.textContent('#name'), PATIENCE).toBe(name);
      expect(await greenShare(page), name).toBeGreaterThan(0.05);
    }
    expect(faults).toEqual([]);
  });

  /** The files of a green triangle that faces +Z, as a .gltf with its data beside it. */
  async function triangleGLTF(name, size = 1) {
    const document = new Document();
    const positions = document
      .createAccessor('', document.createBuffer().setURI('the data.bin'))
      .setType('VEC3')
      .setArray(new Float32Array([0, 0, 0, size, 0, 0, 0, size, 0]));
    const green = document.createMaterial().setBaseColorFactor([0, 1, 0, 1]).setMetallicFactor(0);
    const primitive = document.createPrimitive().setAttribute('POSITION', positions).setMaterial(green);
    document
      .createScene()
      .addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
    const { json, resources } = await new NodeIO().writeJSON(document);
    return [{ [name]: JSON.stringify(json) }, resources];
  }

  test('says which files to add, takes them later, and reloads a model of the same name', async (context) => {
    const { page, faults } = await open(context, 'model-viewer/', noFrames, SCREEN, hasModel);
    const give = (files) =>
      page.setInputFiles(
        '#files',
        Object.entries(files).map(([name, data]) => ({ name, mimeType: '', buffer: Buffer.from(data) })),
      );
    const texts = (selector) => context.expect.poll(() => page.locator(selector).allTextContents(), PATIENCE);
    const expectSize = (size) => texts('#facts').toEqual([expect.stringContaining(`${size} × ${size} × 0`)]);
    const needsData = ['my truck.gltf also needs the data.bin. Drop or choose it now.'];

    const [model, data] = await triangleGLTF('my truck.gltf', 2);
    await give(data);
    await texts('#messages li').toEqual([expect.stringContaining('no .glb, .gltf or .obj file')]);
    await give(model);
    await expectSize(2);

    // A new export must not be shown with the old data.
    const [newModel, newData] = await triangleGLTF('my truck.gltf', 3);
    await give(newModel);
    await texts('#messages li').toEqual(needsData);
    await give({ ...newModel, ...newData });
    await expectSize(3);
    await give(model);
    await texts('#messages li').toEqual(needsData);
    await give(data);
    await expectSize(2);
    await texts('#messages li').toEqual([]);
    await give({ 'notes.txt': 'notes' });
    await texts('#messages li').toEqual([expect.stringContaining('does not use notes.txt')]);
    expect(await page.textContent('#facts')).toMatch(/^1 triangle,/);

    await give({ 'empty.glb': '' });
    await texts('#messages li').toContainEqual(expect.stringContaining('is empty'));
    await give({ 'ship.fbx': 'FBX' });
    await texts('#messages li').toContainEqual(expect.stringContaining('does not use ship.fbx'));

    await give({ 'gem.obj': OBJ });
    await texts('#messages li').toContain('gem.obj also needs paint.mtl. Drop or choose it now.');
    const ktx2 = Buffer.alloc(80, 0).fill('\xabKTX 20', 0, 7, 'latin1').fill(1, 20, 21).fill(1, 24, 25);
    await give({ 'paint.mtl': 'newmtl paint\nmap_Kd wet wood.ktx2', 'wet wood.ktx2': ktx2 });
    await texts('#messages li').toContainEqual(expect.stringMatching(/^wet wood\.ktx2: .* Save it as a PNG/));
    expect(await page.textContent('#messages')).not.toMatch(/404|decoders/);
    expect(faults).toEqual([]);
  });

  /** A triangle with two clips, and a texture that is no image. */
  function animatedGLB() {
    const document = new Document();
    const buffer = document.createBuffer();
    const floats = (type, values) =>
      document.createAccessor('', buffer).setType(type).setArray(new Float32Array(values));
    const texture = document.createTexture('skin').setImage(new Uint8Array(8)).setMimeType('image/png');
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', floats('VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0]))
      .setAttribute('TEXCOORD_0', floats('VEC2', [0, 0, 1, 0, 0, 1]))
      .setMaterial(document.createMaterial().setBaseColorTexture(texture));
    const node = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
    document.createScene().addChild(node);
    for (const [name, seconds] of Object.entries({ Hop: 1, '<b>Leap': 2.5 })) {
      const sampler = document
        .createAnimationSampler()
        .setInput(floats('SCALAR', [0, seconds]))
        .setOutput(floats('VEC3', [0, 0, 0, 0, 1, 0]));
      const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath('translation');
      document.createAnimation(name).addSampler(sampler).addChannel(channel.setSampler(sampler));
    }
    return new NodeIO().writeBinary(document);
  }

  test('lists the clips and warnings of a glTF file, and goes on after a bad one', async (context) => {
    const { page, faults } = await open(context, 'model-viewer/', noFrames, SCREEN, hasModel);
    const glb = Buffer.from(await animatedGLB());
    const choose = (name, buffer) => page.setInputFiles('#files', { name, mimeType: '', buffer });
    const texts = (selector) => context.expect.poll(() => page.locator(selector).allTextContents(), PATIENCE);

    await choose('cut.glb', glb.subarray(0, 100));
    await texts('#messages .error').toEqual([expect.stringContaining('cut.glb')]);
    expect(await page.isVisible('#clips')).toBe(false);

    await choose('frog #1.GLB', glb);
    await texts('#clips label:visible').toEqual(['Rest pose', 'Hop, 1.0 s', '<b>Leap, 2.5 s']);
    await texts('#messages li').toEqual([expect.stringContaining('skin')]);
    expect(await page.isVisible('progress')).toBe(false);
    expect(faults).toEqual([]);
  });
});

describe.concurrent('the shader editor', () => {
  /** The editor of a page, as a user's keys work it. */
  function editorOf(page, { expect }) {
    const text = page.getByRole('textbox', { name: /glsl$/ });
    const openTab = (file) => page.getByRole('button', { name: file }).press('Enter');
    const status = () => nextPicture(page).then(() => page.textContent('output'));
    return {
      openTab,
      async insert(file, key, code) {
        await openTab(file);
        await text.press(`ControlOrMeta+${key}`);
        await page.keyboard.insertText(code);
      },
      undo: () => text.press('ControlOrMeta+z'),
      reset: () => page.getByRole('button', { name: 'Reset file' }).press('Enter'),
      status: () => expect.poll(status, PATIENCE),
      marks: () => page.locator('.tabs .wrong, .cm-line:has(.cm-lintRange-error)').allTextContents(),
    };
  }

  async function visitSourceAndReturn(page) {
    await page.getByRole('link', { name: 'Source' }).press('Enter');
    await page.waitForURL(/main\.ts/);
    await page.goBack();
    await waitForPicture(page);
  }

  test('marks each mistake in its own file, keeps the picture, and keeps edits and their undo', async (context) => {
    const { page, faults } = await openDemo(context, 'shader-editor/');
    const editor = editorOf(page, context);
    // The clouds drift, so the picture is known by how much of it is lit.
    const litShare = async () => shareOf(await nextPicture(page), (pixel) => Math.max(...pixel) > 50);
    const planetShare = await litShare();
    for (const [file, mistake, message] of [
      ['noise.glsl', 'float wrong = nowhere;', /nowhere/],
      ['terrain.glsl', 'void open() {', /never closed/],
      ['terrain.glsl', '/* open', /never closed/],
      ['terrain.glsl', 'uniform float wet;', /uniform "wet"/],
    ]) {
      await editor.insert(file, 'Home', `\n${mistake}\n`);
      await editor.status().toMatch(new RegExp(`^${file}:2: .*${message.source}`));
      expect(await editor.marks()).toEqual([file, mistake]);
      expect(await litShare()).toBeGreaterThan(0.8 * planetShare);
      await editor.openTab('halo.glsl');
      await editor.openTab(file);
      await editor.undo();
      await editor.status().toBe('It compiles.');
    }

    const misspelt = 'void surfce(inout Surface s) { s.color = vec3(0); s.emissive = vec3(0, 1, 0); }';
    await editor.insert('planet.glsl', 'a', `#include "terrain.glsl"\n${misspelt}`);
    await editor.status().toMatch(/^planet\.glsl:2: the code must define void surface/);
    await editor.insert('planet.glsl', 'End', '\nvoid surface(inout Surface s) { surfce(s); }');
    await context.expect.poll(() => greenShare(page), PATIENCE).toBeGreaterThan(0.1);

    await editor.insert('terrain.glsl', 'Home', 'uniform float wet;\n');
    await visitSourceAndReturn(page);
    await editor.status().toMatch(/^terrain\.glsl:1: .*"wet"/);
    expect(await litShare()).toBeGreaterThan(0.8 * planetShare);
    await editor.undo();
    await editor.status().toBe('It compiles.');
    expect(await greenShare(page)).toBeGreaterThan(0.1);
    await editor.openTab('planet.glsl');
    await editor.reset();
    await context.expect.poll(() => greenShare(page), PATIENCE).toBeLessThan(0.05);
    await editor.undo();
    await context.expect.poll(() => greenShare(page), PATIENCE).toBeGreaterThan(0.1);
    expect(await page.getByRole('alert').count()).toBe(0);
    expect(faults).toEqual([]);
  });

  test('of the filters comes back to the open filter, and keeps it while its edit is wrong', async (context) => {
    const { page, faults } = await openDemo(context, 'filters/');
    const editor = editorOf(page, context);
    const comic = await nextPicture(page);
    await editor.openTab('gamemaker.glsl');
    const tube = await nextPicture(page);
    expect(tube).not.toEqual(comic);
    await editor.insert('gamemaker.glsl', 'Home', 'uniform float wet;\n');
    await visitSourceAndReturn(page);
    await editor.status().toMatch(/^gamemaker\.glsl:1: .*"wet"/);
    expect(await nextPicture(page)).toEqual(tube);
    expect(faults).toEqual([]);
  });

  test('works where storage is blocked', async (context) => {
    const blockStorage = () =>
      Object.defineProperty(window, 'sessionStorage', {
        get() {
          throw new DOMException('Blocked', 'SecurityError');
        },
      });
    const { page, faults } = await open(
      context,
      'shader-editor/',
      `(${blockStorage})(); (${drawOnRequest})()`,
    );
    const editor = editorOf(page, context);
    await editor.insert('halo.glsl', 'Home', '/*');
    await editor.status().toMatch(/^halo\.glsl:1: /);
    expect(faults).toEqual([]);
  });
});
