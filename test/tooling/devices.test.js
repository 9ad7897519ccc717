import { join } from 'node:path';
import { expect, test } from 'vitest';
import { REPEATED_IN_CI } from '../../.config/devices.mjs';
import { listFiles } from '../../.config/files.mjs';
import { root } from '../../.config/paths.mjs';

// Vitest says nothing of a filter that matches no file, so a renamed test would drop out unseen.
test.for(Object.entries(REPEATED_IN_CI))('every path repeated on %s leads to a browser test', ([, paths]) => {
  const files = listFiles(join(root, 'test')).filter((name) => name.endsWith('.browser.test.js'));
  expect(paths.filter((path) => !files.some((name) => `test/${name}`.startsWith(path)))).toEqual([]);
});
