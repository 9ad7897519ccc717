import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** A temporary folder, filled from a map of relative paths to contents. */
export function scratchFolder(files = {}) {
  const path = realpathSync(mkdtempSync(join(tmpdir(), 'scengine-')));
  function write(name, contents, options) {
    const file = join(path, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, contents, options);
    return file;
  }
  for (const [name, contents] of Object.entries(files)) write(name, contents);
  return { path, write, remove: () => rmSync(path, { recursive: true, force: true }) };
}
