import { expect, test } from 'vitest';
import { loadTexture } from 'scengine-ts';
import { expectNear, serve } from './support.js';

const load = (text, name = 'look.cube') => loadTexture(name, { fetch: serve({ [name]: text }) });
const rowsOf = (size, colorOf) =>
  Array.from({ length: size ** 3 }, (_, i) =>
    colorOf([1, size, size * size].map((stride) => (Math.floor(i / stride) % size) / (size - 1))).join(' '),
  ).join('\n');
const CLEAN = `TITLE "Swap"\nLUT_3D_SIZE 3\nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 1 1 1\n${rowsOf(3, ([r, g, b]) => [b, r, g])}\n`;

function texel({ source: { width, data } }, ...place) {
  const [x, y, z] = place.map((share) => Math.round(share * (width - 1)));
  return [...data.subarray(4 * (x + width * (y + width * z)))].slice(0, 3);
}

test('red changes fastest, and the table is clamped and has no mipmaps', async () => {
  const lut = await load(CLEAN);
  expect([lut.depth, lut.wrap, lut.mipmaps, texel(lut, 1, 0.5, 0)]).toEqual([3, 'clamp', false, [0, 1, 0.5]]);
});

test.each([
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['CR', CLEAN.replaceAll('\n', '\r')],
  ['a byte order mark and comments', `\ufeff# Créé\n\n${CLEAN.replaceAll('\n', ' # note\n')}`],
  ["another tool's keywords", `LUT_NAME swap\n${CLEAN.replace('TITLE ', 'TITLE')}`],
  ['lower case', CLEAN.toLowerCase()],
  [
    'tabs, indents and exponents',
    CLEAN.replaceAll(' ', ' \t').replaceAll('\n', '\n  ').replaceAll('0.5', '5e-1'),
  ],
])('a file with %s reads like a clean one, whatever its name', async (_, text) => {
  const { source } = await load(CLEAN);
  expect((await load(text, 'LOOK.CUBE')).source).toEqual(source);
  expect((await load(text, 'download')).source).toEqual(source);
});

test('curves, a shaper before a cube, and a domain are all resampled', async () => {
  const third = 21 / 63;
  expectNear(texel(await load('LUT_1D_SIZE 3\n0 0 1\n0.25 0.5 0.5\n1 1 0'), third, 1, third), [
    third / 2,
    1,
    1 - third,
  ]);
  const shaped = `LUT_1D_SIZE 2\nLUT_3D_SIZE 2\n1 1 1\n0 0 0\n${rowsOf(2, ([r, g, b]) => [g, b, r])}`;
  expectNear(texel(await load(shaped), 0, third, 1), [1 - third, 0, 1]);
  expectNear(
    texel(await load(`LUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 2\n${rowsOf(2, (color) => color)}`), 1, third, 0),
    [0.5, third / 2, 0],
  );
});

test.each([
  ['cut off', CLEAN.slice(0, -6), 'LOAD_MALFORMED', '27 rows', undefined],
  ['with decimal commas', CLEAN.replaceAll('.', ','), 'LOAD_MALFORMED', 'point for decimals', 6],
  ['for video levels', `LUT_IN_VIDEO_RANGE\n${CLEAN}`, 'LOAD_MALFORMED', 'full range', 1],
  ['with no size', '0 0 0', 'LOAD_MALFORMED', 'LUT_3D_SIZE', undefined],
  ['of size 1', 'LUT_3D_SIZE 1\n0 0 0', 'LOAD_MALFORMED', '2 or more', 1],
  ['too large', 'LUT_3D_SIZE 4000', 'LIMIT_EXCEEDED', '128', 1],
  ['that is a web page', '<!doctype html>', 'LOAD_MALFORMED', 'HTML', undefined],
])('a file %s is refused', async (_, text, code, words, line) => {
  const error = await load(text).catch((error) => error);
  expect([error.name, error.code, error.line]).toEqual(['LoadError', code, line]);
  expect(error.message).toContain(words);
});
