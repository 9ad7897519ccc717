import { readdirSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Lists the files under a folder, leaving out hidden ones and links. A missing folder has none.
 * @param {string} folder
 * @returns {string[]} Paths relative to the folder, joined with `/` on every platform.
 */
export function listFiles(folder) {
  return entriesOf(folder).flatMap((entry) => {
    if (entry.name.startsWith('.')) return [];
    if (entry.isDirectory())
      return listFiles(join(folder, entry.name)).map((path) => `${entry.name}/${path}`);
    return entry.isFile() ? [entry.name] : [];
  });
}

/**
 * @param {string} folder
 * @returns {import('node:fs').Dirent[]}
 */
function entriesOf(folder) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === 'ENOENT') return [];
    throw error;
  }
}
