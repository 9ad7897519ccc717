import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { bundleWithNotices } from './browser-build.mjs';
import { listFiles } from './files.mjs';
import { root } from './paths.mjs';

/** Most servers take a .ts file for a video, so sources are published as text. */
const SOURCE = /\.(ts|glsl)$/;
const LINK_TO_SOURCE = /(href="[^"]+\.(?:ts|glsl))"/g;

/**
 * Writes the gallery and every demo as static files.
 * @param {string} outdir
 * @returns {Promise<void>}
 */
export async function buildGallery(outdir) {
  const demos = join(root, 'demos');
  const files = listFiles(demos).filter((name) => !name.startsWith('art/generator/'));
  for (const name of files) {
    const [from, to] = [join(demos, name), join(outdir, SOURCE.test(name) ? `${name}.txt` : name)];
    mkdirSync(dirname(to), { recursive: true });
    if (name.endsWith('.html'))
      writeFileSync(to, readFileSync(from, 'utf8').replace(LINK_TO_SOURCE, '$1.txt"'));
    else cpSync(from, to);
  }
  const entryPoints = files.filter((name) => /(^|\/)main\.ts$/.test(name)).map((name) => join(demos, name));
  await bundleWithNotices({ entryPoints, outbase: demos, outdir, ignoreAnnotations: true });
}
