import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { root } from './paths.mjs';

/**
 * Builds the manual and the API reference. A warning is a failure.
 * @param {string} outdir
 * @returns {Promise<void>}
 */
export async function buildDocs(outdir) {
  const typedoc = join(root, 'node_modules', 'typedoc', 'bin', 'typedoc');
  await promisify(execFile)(process.execPath, [typedoc, '--out', outdir], { cwd: root }).catch(
    ({ stdout, stderr }) => {
      throw new Error(`TypeDoc failed:\n${stdout}${stderr}`);
    },
  );
}
