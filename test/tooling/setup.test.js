import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { findBrowser } from '../../.config/browser.mjs';
import { stalePackages } from '../../.config/packages.mjs';
import { root } from '../../.config/paths.mjs';
import { scratchFolder } from './scratch.js';

function scratch(files) {
  const folder = scratchFolder(files);
  onTestFinished(folder.remove);
  return folder;
}

describe('packages', () => {
  test('are stale when absent or at another version than the lock file gives', () => {
    const packages = {
      '': { version: '0.1.0' },
      'node_modules/current': { version: '1.0.0' },
      'node_modules/older': { version: '2.0.0' },
      'node_modules/absent': { version: '1.0.0' },
      'node_modules/other-platform': { version: '1.0.0', optional: true },
    };
    const { path } = scratch({
      'package-lock.json': JSON.stringify({ packages }),
      'node_modules/current/package.json': '{ "version": "1.0.0" }',
      'node_modules/older/package.json': '{ "version": "1.0.0" }',
    });
    expect(stalePackages(path)).toEqual(['node_modules/older', 'node_modules/absent']);
  });

  test.each(['package-lock.json', 'test/bench/package-lock.json'])('of %s come from any registry', (file) => {
    const { packages } = JSON.parse(readFileSync(join(root, file), 'utf8'));
    expect(Object.keys(packages).filter((path) => packages[path].resolved)).toEqual([]);
  });
});

describe('the browser', () => {
  const program = process.platform === 'win32' ? 'chromium.exe' : 'chromium';

  test('is taken from CHROME_PATH, then from the PATH', () => {
    const { path, write } = scratch();
    const onPath = write(program, '', { mode: 0o755 });
    const chosen = write('my browser', '', { mode: 0o755 });
    expect(findBrowser({ PATH: path, CHROME_PATH: chosen })).toBe(chosen);
    expect(findBrowser({ PATH: path })).toBe(onPath);
  });

  test('is not silently replaced when CHROME_PATH is wrong', () => {
    const { path } = scratch();
    expect(() => findBrowser({ CHROME_PATH: path })).toThrow(/CHROME_PATH .* not a program/);
  });
});
