// Runs before anything is installed, so it imports only Node's own modules.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './paths.mjs';

/**
 * Lists the packages of a folder's lock file that are absent or installed at another version.
 * @param {string} folder
 * @returns {string[]} Their paths, such as `node_modules/esbuild`.
 */
export function stalePackages(folder) {
  const { packages } = readJSON(join(folder, 'package-lock.json'));
  return Object.keys(packages).filter((path) => {
    if (path === '') return false;
    const manifest = join(folder, path, 'package.json');
    // Most optional packages are binaries for other platforms.
    if (!existsSync(manifest)) return !packages[path].optional;
    return readJSON(manifest).version !== packages[path].version;
  });
}

/**
 * Installs a folder's packages, unless they already match its lock file.
 * @param {string} [folder]
 * @returns {void}
 */
export function ensurePackages(folder = root) {
  if (stalePackages(folder).length === 0) return;
  console.log(`Installing the packages of ${join(folder, 'package-lock.json')}`);
  // Scripts are skipped because `prepare` builds the engine, and a type error must not block the tests.
  const command = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund';
  // On Windows, npm is a batch file, which only a shell can start.
  const { status } = spawnSync(command, { cwd: folder, stdio: 'inherit', shell: true });
  if (status !== 0) throw new Error(`"${command}" failed in ${folder}. Its reason is printed above.`);
}

/**
 * @param {string} file
 * @returns {any}
 */
function readJSON(file) {
  return JSON.parse(readFileSync(file, 'utf8'));
}
