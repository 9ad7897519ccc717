import fc from 'fast-check';
import { loadTexture } from 'scengine-ts';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../support/random.js';
import { encodeHDR, HDR_HEADER } from './encode-hdr.js';
import { ascii, expectRefusal, fuzz, inRuns, loadImage, withoutLargeArrays } from './image-support.js';
import { loadMaterial } from './support.js';

const AXES = ['-Y +X', '-Y -X', '+Y +X', '+Y -X', '+X +Y', '+X -Y', '-X +Y', '-X -Y'];
const ORANGE = [128, 64, 0, 131];
const file = (size, ...bytes) => [...ascii(`${HDR_HEADER}${size}\n`), ...bytes.flat()];

const images = (longest) =>
  fc
    .record({
      sides: fc.tuple(fc.integer({ min: 1, max: longest }), fc.integer({ min: 1, max: 9 })),
      isTall: fc.boolean(),
      axes: fc.constantFrom(...AXES.map((axes) => axes.split(' '))),
      encodings: fc.array(fc.constantFrom('flat', 'old', 'new'), { minLength: 1, maxLength: 3 }),
      lineEnd: fc.constantFrom('\n', '\r\n'),
      gap: fc.constantFrom('', '', '\n', ' \n\n'),
      seed: fc.nat(),
    })
    .map(({ sides, isTall, seed, ...options }) => {
      const random = seededRandom(seed);
      const byte = () => Math.floor(256 * random());
      const [width, height] = isTall ? [sides[1], sides[0]] : sides;
      const pixels = inRuns(width * height, () => [byte(), byte(), 128 | byte(), byte()], random);
      return { width, height, pixels, bytes: encodeHDR(width, pixels, { ...options, random }) };
    });

test('every orientation and encoding gives back its pixels', async () => {
  const property = fc.asyncProperty(images(600), async ({ width, height, pixels, bytes }) => {
    const light = pixels.flatMap(([r, g, b, e]) => [
      ...[r, g, b].map((mantissa) => (e === 0 ? 0 : (mantissa / 256) * 2 ** (e - 128))),
      1,
    ]);
    const image = await loadImage(bytes);
    expect([image.width, image.height]).toEqual([width, height]);
    expect(image.data.findIndex((value, i) => value !== light[i])).toBe(-1);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test.each([
  ['-Y 2 +X 3', [1, 2, 3, 4, 5, 6]],
  ['+Y 2 -X 3', [6, 5, 4, 3, 2, 1]],
  ['+X 3 +Y 2', [2, 4, 6, 1, 3, 5]],
  ['-X 3 -Y 2', [5, 3, 1, 6, 4, 2]],
  [' -y  2\t+x 3 ', [1, 2, 3, 4, 5, 6]],
])('the size line %j is turned upright', async (size, reds) => {
  const image = await loadImage(file(size, ...[1, 2, 3, 4, 5, 6].map((red) => [red, 0, 128, 136])));
  expect(image).toEqual({
    width: 3,
    height: 2,
    data: Float32Array.from(reds.flatMap((r) => [r, 0, 128, 1])),
  });
});

test.each([
  ['a count of 128 plain values', 128, [2, 2, 0, 128], ...ORANGE.map((v) => [128, ...Array(128).fill(v)])],
  ['old runs of three digits', 65_539, ORANGE, [1, 1, 1, 2], [1, 1, 1, 0], [1, 1, 1, 1]],
  ['new-style RLE in a narrow image', 2, [2, 2, 0, 2], ...ORANGE.map((value) => [130, value])],
  ['bytes after the pixels', 1, ORANGE, ascii('\n\0')],
])('reads %s', async (_, width, ...bytes) => {
  const { data } = await loadImage(file(`-Y 1 +X ${width}`, ...bytes));
  expect(data).toHaveLength(4 * width);
  expect(data.every((value, i) => value === [4, 2, 0, 1][i % 4])).toBe(true);
});

test.each([
  [[2, 2, 128, 136], '\n'],
  [[10, 13, 128, 136], '\n'],
  [[10, 32, 128, 136], '\r\n'],
  [[13, 10, 128, 136], '\r'],
])('a first pixel of %j after %j is only a pixel', async (pixel, lineEnd) => {
  const { data } = await loadImage(encodeHDR(8, Array(8).fill(pixel), { lineEnd }));
  expect([...data.subarray(0, 3)]).toEqual(pixel.slice(0, 3));
});

test.each([
  '#?RGBE\nFORMAT=32-bit_rle_rgbe\n\n',
  '#?RADIANCE\n\n',
  '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n',
  '#?RADIANCE\n#?RADIANCE\n# caf\xe9 \xe2\x82\xac -Y 9 +X 9\n# FORMAT=32-bit_rle_xyze\npfilt -x 64\n\tVIEW= -vtv\n\n',
  '#?RADIANCE \n\n# late\nformat = 32-BIT_RLE_RGBE \n \n\n',
  '#?RADIANCE\nEXPOSURE=2.5e-01\nEXPOSURE=          8\nGAMMA=2.2\nPRIMARIES=0 0 0 0 0 0 0 0\n\n',
])('the header %j leaves the stored values', async (header) => {
  expect([...(await loadImage(encodeHDR(1, [ORANGE], { header }))).data]).toEqual([4, 2, 0, 1]);
});

test('a blob URL, and a name with a fragment, are read', async () => {
  const bytes = encodeHDR(1, [ORANGE]);
  expect((await loadTexture(URL.createObjectURL(new Blob([bytes])))).source.data[0]).toBe(4);
  const fetch = (url) => new Response(bytes, { status: url === 'sky.hdr#v1.2' ? 200 : 404 });
  expect((await loadTexture('sky.hdr#v1.2', { fetch })).source.data[0]).toBe(4);
});

describe('refusals', () => {
  test.each([
    ['XYZE', ascii('#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\nabcd'), /XYZE.*RGB/],
    ['another format', ascii('#?RADIANCE\nFORMAT=ascii\n\n'), /"ascii", not RGBE/],
    ['an endless header', ascii(`#?RADIANCE${'\r'.repeat(70_000)}`), /65,536 bytes/],
    ['a size of two numbers', file('512 1024', ORANGE), /"512 1024" where a size/],
    ['one axis twice', file('-Y 1 +Y 1', ORANGE), /where a size/],
    ['no pixels', file('-Y 0 +X 4'), /size is 4 × 0/],
    ['a scanline of another width', file('-Y 1 +X 8', [2, 2, 0, 9]), /scanline 1 has 9 pixels/],
    ['a long run', file('-Y 1 +X 8', [2, 2, 0, 8, 137, 0]), /run that does not fit/],
    ['an empty packet', file('-Y 1 +X 8', [2, 2, 0, 8, 0, 0]), /run that does not fit/],
    ['a long old run', file('-Y 1 +X 2', ORANGE, [1, 1, 1, 2]), /run that does not fit/],
    ['an old run of nothing', file('-Y 2 +X 1', ORANGE, [1, 1, 1, 1]), /scanline 2 has a run/],
    ['endless digits', file('-Y 1 +X 2', ORANGE, ...Array(200).fill([1, 1, 1, 0])), /run that does not/],
    ['an empty file', [], /empty/],
  ])('%s', (_, bytes, message) => expectRefusal(bytes, message));

  test.each(['flat', 'old', 'new'])('a %s file that is cut off anywhere', async (encoding) => {
    const options = { encodings: [encoding], lineEnd: '\r\n', random: seededRandom(1) };
    const bytes = encodeHDR(8, Array(16).fill(ORANGE), options);
    for (let end = 2; end < bytes.length; end++) await expectRefusal(bytes.subarray(0, end), /cut off/);
  });

  test('a huge size takes no memory', () =>
    withoutLargeArrays(async () => {
      await expectRefusal(file('-Y 8192 +X 8193'), /67,108,864 pixels.*8193 × 8192/, 'LIMIT_EXCEEDED');
      await expectRefusal(file(`-Y 1 +X ${'9'.repeat(400)}`), /67,108,864 pixels/, 'LIMIT_EXCEEDED');
      await expectRefusal(file('-Y 1 +X 60000000', ORANGE), /cut off in scanline 1/);
      const allButOne = Array(8191).fill([...ORANGE, 1, 1, 1, 255, 1, 1, 1, 31]);
      await expectRefusal(file('-Y 8192 +X 8192', ...allButOne), /cut off in scanline 8192/);
    }));

  test('a damaged file gives an image or a named error', () => fuzz(images(12).map(({ bytes }) => bytes)));
});

test('an MTL file may name HDR images', async () => {
  const files = {
    'glow.hdr': encodeHDR(1, [ORANGE]),
    'half.hdr': encodeHDR(1, [[128, 128, 128, 128]]),
    'quarter.hdr': encodeHDR(1, [[128, 128, 128, 127]]),
  };
  const { material } = await loadMaterial('map_Ke glow.hdr\nmap_Kd half.hdr\nmap_d quarter.hdr', files);
  expect([...material.emissiveMap.source.data]).toEqual([4, 2, 0, 1]);
  // Half the light is 188 in sRGB, while alpha stays linear.
  expect([...material.map.source.data]).toEqual([188, 188, 188, 64]);
  expect(material.blend).toBe('alpha');
});

describe('a line end after the size line', () => {
  const LINE_FEED = 10;
  const reddish = [LINE_FEED, 200, 0, 136];

  test.each([
    ['is a pixel', [reddish]],
    ['is a pixel, in a file that ends with a line end', [reddish, LINE_FEED]],
    ['is a blank line', [LINE_FEED, reddish]],
    ['is a blank line, in a file that ends with a line end', [LINE_FEED, reddish, LINE_FEED]],
  ])('%s', async (_, bytes) => {
    expect([...(await loadImage(file('-Y 1 +X 1', ...bytes))).data]).toEqual([10, 200, 0, 1]);
  });

  test('is refused if it could be either', async () => {
    await expect(loadImage(file('-Y 1 +X 1', LINE_FEED, ORANGE, ORANGE))).rejects.toThrow(/blank line/);
  });
});
