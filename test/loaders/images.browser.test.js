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
