import { describe, expect, test } from 'vitest';
import { PerspectiveCamera, Sprite, Text, View } from 'scengine-ts';
import { expectError } from '../support/errors.js';
import {
  createStage,
  decode,
  expectColor,
  expectLight,
  frontView,
  panel,
  sceneOf,
  sharedStage,
} from '../support/stage.js';

const [WIDTH, HEIGHT] = [384, 96];
/** A front view shows 2 m from top to bottom. */
const PIXELS_PER_METRE = HEIGHT / 2;
const stage = sharedStage({ width: WIDTH, height: HEIGHT });
const draw = (nodes, options) => stage.draw(frontView(sceneOf([nodes].flat(), options)));

/** The same line as the browser lays it out, shapes it and draws it, in white on black. */
function browserDrawing(text, { size = 1, font = 'sans-serif', direction = 'ltr', x = 0, y = 0 } = {}) {
  const pen = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d', { willReadFrequently: true });
  Object.assign(pen, {
    font: `200px ${font}`,
    direction,
    textAlign: 'center',
    fillStyle: '#fff',
    textRendering: 'geometricPrecision',
  });
  const { fontBoundingBoxAscent, fontBoundingBoxDescent } = pen.measureText('x');
  pen.translate(WIDTH / 2 + x * PIXELS_PER_METRE, HEIGHT / 2 - y * PIXELS_PER_METRE);
  pen.scale((size * PIXELS_PER_METRE) / 200, (size * PIXELS_PER_METRE) / 200);
  pen.fillText(text, 0, (fontBoundingBoxAscent - fontBoundingBoxDescent) / 2);
  return pen.getImageData(0, 0, WIDTH, HEIGHT).data;
}

/** The pixels that are clearly ink in one and clearly not in the other, as a share of the ink. */
function mismatch(picture, expected) {
  let [wrong, ink] = [0, 0];
  for (let at = 0; at < expected.length; at += 4) {
    const wanted = (expected[at + 3] / 255) * decode(expected[at]);
    ink += wanted;
    if (Math.abs(decode(picture.data[at]) - wanted) > 0.75) wrong++;
  }
  expect(ink).toBeGreaterThan(100);
  return wrong / ink;
}

/** The left, top, right and bottom of what is not black, in metres from the middle. */
function inkOf({ data }) {
  const box = [Infinity, -Infinity, -Infinity, Infinity];
  for (let pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
    if (data[4 * pixel] < 128) continue;
    const [x, y] = [(pixel % WIDTH) + 0.5 - WIDTH / 2, HEIGHT / 2 - 0.5 - Math.floor(pixel / WIDTH)].map(
      (p) => p / PIXELS_PER_METRE,
    );
    box.splice(0, 4, Math.min(box[0], x), Math.max(box[1], y), Math.max(box[2], x), Math.min(box[3], y));
  }
  return box;
}

describe('matches what the browser draws', () => {
  test.each([
    ['kerned Latin', 'AVATAR, To 42', 'ltr'],
    ['accents that combine', 'Cre\u0300me Ñandú Ω Я', 'ltr'],
    ['joined Arabic', 'مرحبا بالعالم', 'rtl'],
    ['Hebrew with brackets and numbers', 'שלום (עולם) 123!', 'rtl'],
    ['both directions', 'ab שלום עם 12 cd', 'ltr'],
    ['emoji and ideographs', 'A 👍🏽 你好 🇫🇷', 'ltr'],
    ['Devanagari', 'A क्षत्रिय दुनिया', 'ltr'],
  ])('%s', async (_, text, direction) => {
    const picture = await draw(new Text({ text, size: 0.8 }));
    expect(mismatch(picture, browserDrawing(text, { size: 0.8, direction }))).toBeLessThan(0.02);
  });

  test('and is sharp at 600 pixels to the em', async () => {
    const picture = await draw(new Text({ text: 'W', size: 12.5 }));
    expect(mismatch(picture, browserDrawing('W', { size: 12.5 }))).toBeLessThan(0.01);
    // Each row crosses at most eight edges, and an edge is at most two pixels wide.
    expect(picture.count(([red]) => red > 20 && red < 250)).toBeLessThanOrEqual(2 * 8 * HEIGHT);
  });

  test('and keeps its amount of ink when it is tiny', async () => {
    const inkAt = async (size) => {
      const { data } = await draw(new Text({ text: 'minimum', size }));
      return data.reduce((sum, value, i) => sum + (i % 4 === 0 ? decode(value) : 0), 0) / size ** 2;
    };
    expect((await inkAt(0.15)) / (await inkAt(1.2))).toBeCloseTo(1, 0.6);
  });
});

test('align, verticalAlign and maxWidth place the lines', async () => {
  const text = new Text({ text: 'HH HH HH', size: 0.4, align: 'left', verticalAlign: 'top' });
  const [left, top, right] = inkOf(await draw(text));
  expect([left > 0, left < 0.1, top < 0]).toEqual([true, true, true]);
  expect(Math.abs(right - text.width)).toBeLessThan(0.1);
  Object.assign(text, { align: 'right', verticalAlign: 'middle', maxWidth: 0.8 * text.width });
  const wrapped = inkOf(await draw(text));
  expect([wrapped[0] > -text.maxWidth, wrapped[2] < 0]).toEqual([true, true]);
  expect(text.height).toBeCloseTo(2 * 1.2 * 0.4);
  expect(new Text({ text: 'a\r\nb\rc\n', lineHeight: 1 }).height).toBe(4);
  expect(new Text({ text: 'W'.repeat(30), maxWidth: 3 }).width).toBeLessThanOrEqual(3);
});

test('an outline is as wide as asked, and covers no letter', async () => {
  const text = new Text({ text: 'HHH', size: 1.5 });
  const plain = await draw(text);
  text.outline = { color: '#f00', width: 0.14 };
  const outlined = await draw(text);
  expect(inkOf(outlined)[1] - inkOf(plain)[1]).toBeCloseTo(0.14 * 1.5, 1.3);
  const whites = (picture) => picture.count(([, green]) => green === 255);
  expect(whites(outlined)).toBe(whites(plain));
});

test('blends, fogs, sorts and hides as a mesh does', async () => {
  const bar = (options) => new Text({ text: 'I', size: 9, ...options });
  expectLight((await draw(bar({ color: [1, 0.5, 0], opacity: 0.5, outline: '#00f' }))).at(), [0.5, 0.25, 0]);
  const fog = { color: [0, 0, 1], density: 0.1 };
  expectLight((await draw(bar(), { fog })).at(), [Math.exp(-1), Math.exp(-1), 1]);
  expectColor((await draw(bar({ fog: false }), { fog })).at(), 255);
  const pane = (z) => panel({ color: '#f00', opacity: 0.5 }, { position: [0, 0, z] });
  expectLight((await draw([bar(), pane(0.1)])).at(), [1, 0.5, 0.5]);
  expectColor((await draw([bar(), pane(-0.1)])).at(), 255);
  const wall = () => panel({ color: '#0f0' }, { position: [0, 0, 1] });
  expectColor((await draw([bar(), wall()])).at(), [0, 255, 0]);
  expectColor((await draw([bar({ depthTest: false }), wall()])).at(), 255);
});

test('faces each camera, also 10,000 km out and as a clone', async () => {
  const from = (offset, label) => {
    const position = offset.map((value, axis) => value + label.position[axis]);
    const camera = new PerspectiveCamera({ position }).lookAt(label.position);
    return stage.draw(new View({ scene: sceneOf([label]), camera, toneMapping: 'none' }));
  };
  const label = new Text({ text: 'Far', faceCamera: true, outline: true, align: 'left' });
  const front = await from([0, 0, 3], label);
  expect(front.count(([red]) => red > 128)).toBeGreaterThan(50);
  expect((await from([-3, 0, 0], label.clone().setPosition([1e7, 5, -1e7]))).differences(front, 3)).toBe(0);
});

describe('a thousand labels', () => {
  const placeOf = (i) => [((i % 40) - 19.5) / 5, (Math.floor(i / 40) - 12) / 13, (i % 17) / 17];
  const labels = () =>
    Array.from(
      { length: 1000 },
      (_, i) =>
        new Text({
          size: 0.02,
          faceCamera: true,
          font: i % 2 ? 'serif' : 'sans-serif',
          position: placeOf(i),
        }),
    );

  test('that change in every frame take one draw, and no more memory', () => {
    const texts = labels();
    const view = frontView(sceneOf([]));
    stage.engine.render(view);
    const { drawCalls } = stage.engine.stats;
    texts.forEach((text) => view.scene.add(text));
    const bytes = [0, 1, 2, 3, 4].map((frame) => {
      texts.forEach((text, i) => (text.text = `HP ${1000 + ((i * 7 + frame) % 1000)}`));
      stage.engine.render(view);
      return stage.engine.stats.gpuBytes;
    });
    expect(stage.engine.stats.drawCalls).toBe(drawCalls + 1);
    expect(bytes[4]).toBe(bytes[1]);
  });

  test('each on a sprite take a few, and lie over their own', async () => {
    const texts = labels().map((text) => Object.assign(text, { text: '█', size: 0.04 }));
    const backs = texts.map((_, i) =>
      new Sprite({ color: '#f00', scale: 0.04, position: placeOf(i) }).translate([0, 0, -0.001]),
    );
    const picture = await draw([...texts, ...backs]);
    expect(stage.engine.stats.drawCalls).toBeLessThan(40);
    const alone = await draw(texts);
    expect(picture.data.every((value, i) => i % 4 !== 1 || Math.abs(value - alone.data[i]) <= 1)).toBe(true);
  });
});

test('the glyph store stays bounded, and is right after it has been overrun and after a lost context', async () => {
  const own = createStage({ width: WIDTH, height: HEIGHT });
  const text = new Text({ text: 'Kept' });
  const view = frontView(sceneOf([text]));
  const before = await own.draw(view);
  const { gpuBytes } = own.engine.stats;
  for (let frame = 0; frame < 45; frame++) {
    Object.assign(text, { text: 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', size: 2, weight: 100 + frame });
    own.engine.render(view);
  }
  expect(own.engine.stats.gpuBytes - gpuBytes).toBeLessThanOrEqual(2 ** 24);
  Object.assign(text, { text: 'Kept', size: 1, weight: 400 });
  expect((await own.draw(view)).differences(before)).toBe(0);
  await own.loseContext();
  await own.restoreContext();
  expect((await own.draw(view)).differences(before)).toBe(0);
});

describe('web fonts', () => {
  test('one that arrives later replaces its stand-in', async ({ onTestFinished, skip }) => {
    const locals = ['DejaVu Sans Mono', 'Liberation Mono', 'Courier New', 'Menlo'].map(
      (name) => `local("${name}")`,
    );
    const face = await new FontFace('Arcade 2P', locals.join()).load().catch(skip);
    const text = new Text({ text: 'illicit', font: 'Arcade 2P' });
    await draw(text);
    document.fonts.add(face);
    onTestFinished(() => document.fonts.delete(face));
    expect(text.width).toBeCloseTo(7 * 0.6, 1);
    expect(mismatch(await draw(text), browserDrawing('illicit', { font: '"Arcade 2P"' }))).toBeLessThan(0.02);
  });

  test('one that fails is named once, and the text is drawn', async ({ onTestFinished }) => {
    const face = new FontFace('Broken', 'url(data:font/woff2;base64,AAAA)');
    document.fonts.add(face);
    onTestFinished(() => document.fonts.delete(face));
    const view = frontView(sceneOf([new Text({ text: 'Still here', font: 'broken, serif' })]));
    await stage.engine.prepare(view);
    stage.engine.render(view);
    expect((await stage.draw(view)).count(([red]) => red > 128)).toBeGreaterThan(100);
    expect(stage.errors.splice(0).map(({ code, message }) => [code, message.includes('Broken')])).toEqual([
      ['LOAD_FAILED', true],
    ]);
  });
});

test('bad options are named', () => {
  expectError(() => new Text({ font: 'bold 20px Arial' }), 'INVALID_ARGUMENT', 'font family');
  expectError(() => new Text({ text: null }), 'INVALID_ARGUMENT', 'text');
  expectError(() => new Text({ text: 'a'.repeat(100_001) }), 'INVALID_ARGUMENT', '100000');
  expectError(() => new Text({ outline: { width: 2 } }), 'INVALID_ARGUMENT', 'share of size');
  expectError(() => new Text({ fontSize: 2 }), 'UNKNOWN_OPTION', 'fontSize');
});
