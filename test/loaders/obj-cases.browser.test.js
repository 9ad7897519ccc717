import { loadOBJ } from 'scengine-ts';
import { expect, test } from 'vitest';
import cases from './obj-cases/expected.json';
import { expectCase } from './support.js';

test.each(Object.entries(cases))('%s', async (name, expected) => {
  const loading = loadOBJ(`/test/loaders/obj-cases/${name}`);
  await expectCase(loading, expected, (material) => material.map?.name);
  if (!expected.error)
    expect((await loading).warnings).toHaveLength(name === 'missing-materials.obj' ? 1 : 0);
});
