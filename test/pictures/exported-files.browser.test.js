// Files look as their exporters meant.
import { expect, test } from 'vitest';
import { loadOBJ, loadTexture } from 'scengine-ts';
import { expectColor, expectLight, frontView, panel, sceneOf, sharedStage } from '../support/stage.js';

const stage = sharedStage();
const serving = (files) => ({ fetch: async (url) => new Response(files[`${url}`.split('/').pop()]) });

async function paintImage() {
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  context.fillStyle = 'rgb(90 120 150)';
  context.fillRect(0, 0, 1, 1);
  return context.canvas.convertToBlob();
}

test.each([
  ['a colour', '', [200, 60, 40]],
  ['a map beside its colour', 'map_Kd paint.png', [90, 120, 150]],
])('a SketchUp OBJ shows %s', async (_, map, shown) => {
  const files = {
    'wall.obj': `# Alias OBJ Model File
# Exported from SketchUp, (c) 2000-2012 Trimble Navigation Limited
mtllib wall.mtl\nusemtl paint\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0.5 0.5\nf 1/1 2/1 3/1`,
    'wall.mtl': `newmtl paint\nKd 0.784 0.235 0.157\n${map}`,
    'paint.png': await paintImage(),
  };
  const model = await loadOBJ('wall.obj', serving(files));
  // Reflection would add to the colour.
  for (const material of model.materials) material.specular = 0;
  expect(model.warnings).toEqual([]);
  expectColor((await stage.draw(frontView(sceneOf([model], { ambient: [1, 1, 1] })))).at(), shown, 1);
});

test('a Radiance file with a blank line after its size shows its picture', async () => {
  const header = '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\n';
  const map = await loadTexture(
    'sky.hdr',
    serving({ 'sky.hdr': new Blob([header, Uint8Array.of(128, 64, 32, 128)]) }),
  );
  expectLight((await stage.draw(frontView(sceneOf([panel({ map })])))).at(), [0.5, 0.25, 0.125]);
});
