import { readdirSync } from 'node:fs';
import { extname, join } from 'node:path';

const TEXT = 'text/plain; charset=utf-8';

/** The kinds of file that are served as they are. */
const CONTENT_TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.ts', TEXT],
  ['.glsl', TEXT],
  ['.obj', TEXT],
  ['.mtl', TEXT],
  ['.gltf', 'model/gltf+json'],
  ['.glb', 'model/gltf-binary'],
  ['.bin', 'application/octet-stream'],
  ['.png', 'image/png'],
  ['.jpg', 'image/jpeg'],
  ['.jpeg', 'image/jpeg'],
  ['.webp', 'image/webp'],
  ['.tga', 'image/x-tga'],
  ['.svg', 'image/svg+xml'],
]);

/**
 * @param {string} name
 * @returns {string | undefined} Nothing for a kind of file that is not served.
 */
export function contentTypeOf(name) {
  return CONTENT_TYPES.get(extname(name).toLowerCase());
}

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
