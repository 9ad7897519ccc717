import fc from 'fast-check';
import { decodeTGA, LoadError, loadTexture } from 'scengine-ts';
import { describe, expect, test } from 'vitest';
import { expectError } from '../support/errors.js';
import { seededRandom } from '../support/random.js';
import { encodeTGA, short, tgaOf } from './encode-tga.js';
import { ascii, expectRefusal, fuzz, inRuns, loadImage, withoutLargeArrays } from './image-support.js';
import { loadMaterial } from './support.js';

const RED = [255, 0, 0, 255];
const grey = (value) => [value, value, value, 255];
/** A copy of a file with some bytes replaced, by their offsets. */
const patched = (bytes, changes) => Object.assign(bytes.slice(), changes);

/** A random colour as it is `stored`, and the `rgba` that it stands for. */
function colorOf(kind, bits, random) {
  const [r, g, b, a] = [0, 0, 0, 0].map(() => Math.floor(256 * random()));
  if (kind === 'grey') return { stored: [r, a].slice(0, bits / 8), rgba: [r, r, r, bits === 16 ? a : 255] };
  if (bits >= 24) return { stored: [b, g, r, a].slice(0, bits / 8), rgba: [r, g, b, bits === 32 ? a : 255] };
  const stored = short(32_768 * (a % 2) + 1024 * (r % 32) + 32 * (g % 32) + (b % 32));
  return { stored, rgba: [...[r, g, b].map((value) => Math.round(((value % 32) / 31) * 255)), 255] };
}

const images = (longest) =>
  fc
    .record({
      width: fc.integer({ min: 1, max: longest }),
      height: fc.integer({ min: 1, max: 9 }),
      kind: fc.constantFrom('colour', 'grey', 'palette'),
      colorBits: fc.constantFrom(15, 16, 24, 32),
      shortBits: fc.constantFrom(8, 16),
      origin: fc.constantFrom('top left', 'top right', 'bottom left', 'bottom right'),
      id: fc.array(fc.nat(255), { maxLength: 255 }),
      attributeType: fc.constantFrom(undefined, 2),
      isCompressed: fc.boolean(),
      hasPalette: fc.boolean(),
      seed: fc.nat(),
    })
    .map(({ width, height, kind, colorBits, shortBits, isCompressed, hasPalette, seed, ...rest }) => {
      const random = seededRandom(seed);
      const bits = kind === 'colour' ? colorBits : shortBits;
      const colors = Array.from({ length: 20 }, () => colorOf('colour', colorBits, random));
      const first = Math.floor(random() * (2 ** shortBits - colors.length));
      const palette = { first, bits: colorBits, entries: colors.map(({ stored }) => stored) };
      const pick = () => {
        if (kind !== 'palette') return colorOf(kind, bits, random);
        const index = Math.floor(random() * colors.length);
        return { stored: short(first + index).slice(0, bits / 8), rgba: colors[index].rgba };
      };
      const pixels = inRuns(width * height, pick, random);
      const options = { ...rest, kind, bits, alphaBits: 8, random: isCompressed && random };
      if (hasPalette || kind === 'palette') options.palette = palette;
      const stored = pixels.map((pixel) => pixel.stored);
      const data = pixels.flatMap(({ rgba }) => rgba);
      return { width, height, data, bytes: encodeTGA(width, stored, options) };
    });

test('every kind, depth, origin and encoding gives back its pixels', () => {
  const property = fc.property(images(300), ({ width, height, data, bytes }) => {
    const image = decodeTGA(bytes);
    expect([image.width, image.height, image.data.length]).toEqual([width, height, data.length]);
    expect(image.data.findIndex((value, i) => value !== data[i])).toBe(-1);
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test('packets may cross rows, and the last may run past the image', () => {
  const header = [0, 0, 11, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 3, 0, 8, 0];
  const { data } = decodeTGA(Uint8Array.of(...header, 0x82, 10, 0x01, 20, 30, 0xff, 40));
  expect([...data]).toEqual([30, 40, 10, 20, 10, 10].flatMap(grey));
});

test('the palette fields of a file with no palette are not heeded', () => {
  expect([...decodeTGA(patched(tgaOf(RED), { 6: 1, 7: 24 })).data]).toEqual(RED);
});

describe('alpha', () => {
  const alphaOf = (bytes) => [...decodeTGA(bytes).data].filter((_, i) => i % 4 === 3);
  const fileOf = (alphas, options) => {
    const pixels = alphas.map((alpha) => [1, 2, 3, alpha]);
    return encodeTGA(2, pixels, options);
  };

  test.each([
    [{ alphaBits: 0 }, [0, 0], [255, 255]],
    [{ alphaBits: 0 }, [0, 9], [0, 9]],
    [{ alphaBits: 8 }, [0, 0], [0, 0]],
    [{ alphaBits: 8, attributeType: 0 }, [0, 9], [255, 255]],
    [{ alphaBits: 8, attributeType: 1 }, [0, 9], [255, 255]],
    [{ alphaBits: 0, attributeType: 2 }, [0, 9], [0, 9]],
    [{ alphaBits: 0, attributeType: 3 }, [0, 0], [0, 0]],
  ])('with %j, %j gives %j', (options, stored, expected) => {
    expect(alphaOf(fileOf(stored, options))).toEqual(expected);
  });

  test('a palette whose alpha is padding is opaque', () => {
    const palette = { first: 0, bits: 32, entries: [[1, 2, 3, 0]] };
    expect(alphaOf(encodeTGA(1, [[0]], { kind: 'palette', palette }))).toEqual([255]);
  });

  test.each([
    [{ alphaBits: 1 }, [255, 255]],
    [{ alphaBits: 1, attributeType: 3 }, [0, 255]],
    [{ bits: 15, attributeType: 3 }, [255, 255]],
  ])('the top bit of 16 with %j gives %j', (options, expected) => {
    expect(alphaOf(encodeTGA(2, [short(0x7fff), short(0xffff)], options))).toEqual(expected);
  });

  test('premultiplied colour is made straight', () => {
    const pixels = [
      [60, 10, 51, 51],
      [0, 0, 0, 0],
    ];
    const { data } = decodeTGA(encodeTGA(2, pixels, { attributeType: 4 }));
    expect([...data]).toEqual([255, 50, 255, 51, 0, 0, 0, 0]);
  });

  test.each([0, 20, 255])('a footer that points at byte %i, not at its area, says nothing', (offset) => {
    const bytes = fileOf([0, 9], { attributeType: 0 });
    expect(alphaOf(patched(bytes, { [bytes.length - 26]: offset }))).toEqual([0, 9]);
  });
});

describe('ways in', () => {
  const bytes = encodeTGA(1, [[0, 0, 255, 9]], { id: [5], attributeType: 0 });
  const padded = Uint8Array.of(9, 9, ...bytes, 9).buffer;
  const shared = new SharedArrayBuffer(bytes.length);
  new Uint8Array(shared).set(bytes);

  test.each([
    ['an ArrayBuffer', bytes.buffer],
    ['a SharedArrayBuffer', shared],
    ['a Buffer', Buffer.from(padded, 2, bytes.length)],
    ['a DataView', new DataView(padded, 2, bytes.length)],
    ['a Uint16Array', new Uint16Array(padded, 2, bytes.length / 2)],
  ])('decodeTGA takes %s', (_, input) => {
    expect(decodeTGA(input)).toEqual({ width: 1, height: 1, data: Uint8Array.from(RED) });
  });

  test.each([['a.tga'], [undefined], [18], [new Blob()], [Promise.resolve()]])('it refuses %s', (input) => {
    expectError(() => decodeTGA(input), 'INVALID_ARGUMENT', 'decodeTGA', 'ArrayBuffer');
  });

  test('loadTexture knows it from a blob or data URL', async () => {
    const base64 = Buffer.from(tgaOf(RED)).toString('base64');
    for (const url of [URL.createObjectURL(new Blob([tgaOf(RED)])), `data:text/html;base64,${base64}`]) {
      expect([...(await loadTexture(url)).source.data]).toEqual(RED);
    }
  });

  test.each([...'<#'])('a file that starts with %s, as the length of its ID, is an image', async (letter) => {
    const id = Array(letter.charCodeAt(0)).fill(32);
    expect([...(await loadImage(encodeTGA(1, [[0, 0, 255]], { id }))).data]).toEqual(RED);
  });

  test.each(['<!DOCTYPE html>', '\n\n\n<html>', '\r\n\t<html>', '\ufeff<?xml'])(
    '%j is a page',
    async (text) => {
      const page = Buffer.from(text.padEnd(5000));
      await expect(loadImage(page, 'a.tga')).rejects.toThrow(/^a\.tga: This is an HTML/);
      expectError(() => decodeTGA(page), 'LOAD_MALFORMED', 'HTML');
    },
  );

  test.each([
    'GIF89a',
    'BM\x0a\0',
    '\0\0\x01\0\x01\0',
    '\0\0\0\x1cftypheic',
    'DDS ',
    '\0',
    '\n\n\nNot found',
  ])('%j is not taken for TGA', async (text) => {
    const file = Uint8Array.from(ascii(text.padEnd(100, '\0')));
    await expectRefusal(file, /not an image in a known format.*TGA/);
    expectError(() => decodeTGA(file), 'LOAD_MALFORMED', 'no TGA header');
  });
});

describe('refusals', () => {
  const palette = { first: 2, bits: 24, entries: [[1, 2, 3]] };
  const indexed = (index) => encodeTGA(1, [[index]], { kind: 'palette', palette });

  test.each([
    ['no pixels', patched(tgaOf(RED), { 12: 0 }), /size is 0 × 1/],
    ['an odd depth', patched(tgaOf(RED), { 16: 12 }), /colour pixels have 12 bits/],
    ['an odd palette', patched(indexed(2), { 7: 8 }), /palette entries have 8 bits/],
    ['interleaving', patched(tgaOf(RED), { 17: 0x40 }), /interleaved/],
    ['an index before the palette', indexed(1), /index 1, but the palette/],
    ['an index after the palette', indexed(3), /index 3, but the palette/],
  ])('%s', async (_, bytes, message) => {
    await expectRefusal(bytes, message);
    expect(() => decodeTGA(bytes)).toThrow(LoadError);
    expect(() => decodeTGA(bytes)).toThrow(message);
  });

  test.each([undefined, seededRandom(2)])('a file that is cut off anywhere (%#)', async (random) => {
    const bytes = encodeTGA(3, Array(9).fill([2]), { kind: 'palette', palette, id: [1, 2], random });
    for (let end = 3; end < bytes.length; end++) await expectRefusal(bytes.subarray(0, end), /cut off/);
  });

  test('a huge size takes no memory', () =>
    withoutLargeArrays(async () => {
      const huge = patched(tgaOf(RED), { 12: 255, 13: 255, 14: 255, 15: 255 });
      await expectRefusal(huge, /268,435,456 pixels.*65535 × 65535/, 'LIMIT_EXCEEDED');
      expectError(() => decodeTGA(huge), 'LIMIT_EXCEEDED', 'decodeTGA');
      for (const type of [2, 10]) {
        const large = patched(tgaOf(RED, RED), { 2: type, 12: 0, 13: 64, 14: 0, 15: 64 });
        await expectRefusal(large, /cut off.*16384 × 16384/);
      }
    }));

  test('a damaged file gives an image or a named error', () => fuzz(images(12).map(({ bytes }) => bytes)));
});

describe('in an MTL file', () => {
  test('colour, normals and heights are told apart, with no canvas', async () => {
    const files = { 'a.TGA': tgaOf(RED), 'n.tga': tgaOf([128, 140, 250, 255]), 'h.tga': tgaOf(grey(200)) };
    const { material, warnings } = await loadMaterial('map_Kd a.TGA\nbump n.tga', files);
    expect(warnings).toEqual([]);
    expect([[...material.map.source.data], material.normalMap.name]).toEqual([RED, 'n.tga']);
    expect((await loadMaterial('bump h.tga', files)).material.bumpMap.name).toBe('h.tga');
  });

  test('its own alpha makes a cut-out', async () => {
    const { material } = await loadMaterial('map_Kd a.tga\nmap_d a.tga', {
      'a.tga': tgaOf(RED, [0, 0, 0, 0]),
    });
    expect(material).toMatchObject({ alphaCutoff: 0.5, doubleSided: true });
  });

  test.each([1, 4])('a smaller mask is stretched over a colour image %i wide', async (width) => {
    const mask = encodeTGA(width === 1 ? 1 : 2, [[0], [200]], { kind: 'grey' });
    const files = { 'a.tga': encodeTGA(width, Array(4).fill([0, 0, 255])), 'mask.tga': mask };
    const { material } = await loadMaterial('map_Kd a.tga\nmap_d mask.tga', files);
    expect([...material.map.source.data]).toEqual([0, 50, 150, 200].flatMap((alpha) => [255, 0, 0, alpha]));
  });

  test('a cut-off one is a warning', async () => {
    const { warnings } = await loadMaterial('map_Kd a.tga', { 'a.tga': tgaOf(RED).slice(0, -1) });
    expect(warnings).toEqual([expect.stringMatching(/^a\.tga: .*cut off/)]);
  });
});
