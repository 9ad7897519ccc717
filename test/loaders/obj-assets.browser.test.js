import { loadOBJ } from 'scengine-ts';
import { expect, test } from 'vitest';
import { meshesOf } from './support.js';

const folder = import.meta.env.SCENGINE_ASSETS;

test.skipIf(!folder).each([
  ['assimp/spider.obj', ['SpiderTex.jpg', 'drkwood2.jpg', 'engineflare1.jpg', 'wal67ar_small.jpg']],
  ['kaykit-space-base/lander_A.obj', ['spacebits_texture.png']],
])('the public %s gets its textures (needs SCENGINE_ASSETS)', async (path, names) => {
  const model = await loadOBJ(`/@fs/${folder}/obj/${path}`);
  expect(model.warnings).toEqual([]);
  const textures = new Set(meshesOf(model).map(({ material }) => material.map));
  expect([...textures].map(({ name }) => name).sort()).toEqual(names);
});
