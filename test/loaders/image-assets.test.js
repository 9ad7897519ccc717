import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeTGA } from 'scengine-ts';
import { describe, expect, test } from 'vitest';
import { loadImage } from './image-support.js';

const folder = process.env.SCENGINE_ASSETS;
const read = (path) => readFileSync(join(folder, path));

if (!folder) {
  console.warn('The public images are skipped: SCENGINE_ASSETS names no folder.');
  test.skip('public images (set SCENGINE_ASSETS to their folder)', () => {});
} else {
  describe('public TGA files', () => {
    const answers = Object.entries(JSON.parse(read('expected.json'))).filter(([path]) =>
      path.endsWith('.tga'),
    );

    // images.browser.test.js compares those that have no hash with their PNG files.
    test.each(answers)('%s', async (path, { width, height, sha256 }) => {
      const image = decodeTGA(read(path));
      expect([image.width, image.height]).toEqual([width, height]);
      if (sha256) expect(createHash('sha256').update(image.data).digest('hex')).toBe(sha256);
      expect(Buffer.compare((await loadImage(read(path))).data, image.data)).toBe(0);
    });
  });

  describe('public HDR files', () => {
    test.each([
      ['venice_sunset_256.hdr', 256, 128, [0.381, 0.413, 0.577]],
      ['studio_small_03_1k.hdr', 1024, 512, [1.642, 1.89, 2.136]],
    ])('%s has the mean that other decoders give', async (name, width, height, means) => {
      const image = await loadImage(read(`hdr/${name}`));
      expect([image.width, image.height]).toEqual([width, height]);
      const sums = [0, 0, 0, 0];
      image.data.forEach((value, i) => (sums[i % 4] += value));
      [...means, 1].forEach((mean, channel) => {
        expect(Math.abs(sums[channel] / (width * height) / mean - 1)).toBeLessThan(0.005);
      });
    });
  });
}
