import { test } from 'vitest';
import { Texture } from 'scengine-ts';
import { createStage, expectLight, frontView, panel, sceneOf } from '../support/stage.js';
import { encodeHDR } from './encode-hdr.js';
import { loadImage } from './image-support.js';

async function draw(bytes, viewOptions) {
  const map = new Texture(await loadImage(bytes), { filter: 'nearest' });
  return createStage().draw(frontView(sceneOf([panel({ map })]), viewOptions));
}

test('an HDR image is drawn upright, with its light above 1', async () => {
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
