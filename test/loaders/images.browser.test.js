import { loadTexture, Texture } from 'scengine-ts';
import { expect, test } from 'vitest';
import { CLIPS_LIGHT } from '../support/device.js';
import { createStage, expectColor, expectLight, frontView, panel, sceneOf } from '../support/stage.js';
import { encodeHDR } from './encode-hdr.js';
import { encodeTGA } from './encode-tga.js';
import { loadImage } from './image-support.js';

const folder = import.meta.env.SCENGINE_ASSETS;

async function draw(bytes, viewOptions) {
  const map = new Texture(await loadImage(bytes), { filter: 'nearest' });
  return createStage().draw(frontView(sceneOf([panel({ map })]), viewOptions));
}

test.skipIf(CLIPS_LIGHT)('an HDR image is drawn upright, with its light above 1', async () => {
  const pixels = [
    [128, 0, 0, 133],
    [0, 128, 0, 132],
    [0, 0, 128, 131],
    [128, 128, 128, 255],
  ];
  const picture = await draw(encodeHDR(2, pixels, { axes: ['+X', '+Y'] }), { exposure: 1 / 32 });
  expectLight(picture.at(0.25, 0.25), [0.5, 0, 0]);
  expectLight(picture.at(0.75, 0.25), [0, 0.25, 0]);
  expectLight(picture.at(0.25, 0.75), [0, 0, 0.125]);
  expectLight(picture.at(0.75, 0.75), 1);
});

test('a TGA image is drawn upright', async () => {
  const picture = await draw(
    encodeTGA(
      1,
      [
        [30, 90, 200],
        [128, 0, 0],
      ],
      { origin: 'bottom left' },
    ),
  );
  expectColor(picture.at(0.5, 0.25), [200, 90, 30]);
  expectColor(picture.at(0.5, 0.75), [0, 0, 128]);
});

test.skipIf(!folder).each(['b5-attrib', 'b5-cmap', 'b5-noattrib', 'b5-unused-cmap'])(
  'the public %s.tga equals its PNG file (needs SCENGINE_ASSETS)',
  async (name) => {
    const load = async (type) => (await loadTexture(`/@fs/${folder}/tga/${name}.${type}`)).source;
    const { width, height, data } = await load('tga');
    const context = new OffscreenCanvas(width, height).getContext('2d');
    context.drawImage(await load('png'), 0, 0);
    expect([...data]).toEqual([...context.getImageData(0, 0, width, height).data]);
  },
);

/** 6 x 4 pixels of [200, 100, 50]. */
const AVIF =
  'AAAAIGZ0eXBhdmlmAAAAAGF2aWZtaWYxbWlhZk1BMUEAAADrbWV0YQAAAAAAAAAhaGRscgAAAAAAAAAAcGljdAAAAAAAAAAAAAAAAAAAAAAOcGl0bQAAAAAAAQAAAB5pbG9jAAAAAEQAAAEAAQAAAAEAAAETAAAAHwAAAChpaW5mAAAAAAABAAAAGmluZmUCAAAAAAEAAGF2MDFDb2xvcgAAAABqaXBycAAAAEtpcGNvAAAAFGlzcGUAAAAAAAAABgAAAAQAAAAQcGl4aQAAAAADCAgIAAAADGF2MUOBIAAAAAAAE2NvbHJuY2x4AAEADQAGgAAAABdpcG1hAAAAAAAAAAEAAQQBAoMEAAAAJ21kYXQSAAoIOAhuwgIaDSAyERAAAEZnrLyFbO8729zAImbg';

test('an AVIF image is drawn, and one that is cut off or claims too many pixels is refused', async () => {
  const bytes = Uint8Array.from(atob(AVIF), (letter) => letter.charCodeAt(0));
  expectColor((await draw(bytes)).at(), [200, 100, 50], 2);
  for (const length of [40, bytes.length - 20])
    await expect(loadImage(bytes.slice(0, length))).rejects.toThrow(/AVIF image could not be decoded/);
  bytes.fill(1, atob(AVIF).indexOf('ispe') + 8, atob(AVIF).indexOf('ispe') + 16);
  await expect(loadImage(bytes)).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
});

test('a nearest texture is averaged in the distance only with mipmaps, and a linear one need not be', async () => {
  const stripes = {
    width: 256,
    height: 1,
    data: Uint8Array.from({ length: 1024 }, (_, i) => (i % 32 < 4 || i % 4 === 3 ? 255 : 0)),
  };
  const stage = createStage();
  const shown = async (options) =>
    (await stage.draw(frontView(sceneOf([panel({ map: new Texture(stripes, options) })])))).at(0.25);
  expectLight(await shown({ filter: 'nearest', mipmaps: true }), 1 / 8, 3);
  // A pixel's centre falls between its fourth and fifth texel, which are black.
  expectLight(await shown({ filter: 'nearest' }), 0);
  expectLight(await shown({ mipmaps: false }), 0);
});
