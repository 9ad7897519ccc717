import { loadOBJ } from 'scengine-ts';
import { expect, test } from 'vitest';
import { fetchFromDisk } from './disk.js';
import cases from './obj-cases/expected.json';
import { expectCase, meshesOf } from './support.js';

const load = (name) => loadOBJ(new URL(`obj-cases/${name}`, import.meta.url), { fetch: fetchFromDisk });

// Textures are checked in obj-cases.browser.test.js.
test.each(Object.entries(cases))('%s', (name, expected) => expectCase(load(name), expected));

test('Node cannot decode images, so a texture becomes a warning', async () => {
  const model = await load('plain-export.obj');
  expect(meshesOf(model)[0].material.map).toBeNull();
  expect(model.warnings).toEqual([expect.stringMatching(/paint\.png.*browser/)]);
});
