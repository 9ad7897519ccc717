// `npm run site`: the gallery, the racer, the manual and the API reference, as static files in out/site.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { runCommand } from './command.mjs';
import { buildDocs } from './docs.mjs';
import { listFiles } from './files.mjs';
import { ensurePackages } from './packages.mjs';
import { root } from './paths.mjs';

/** Most servers take a .ts file for a video, so sources are published as text. */
const SOURCE = /\.(ts|glsl)$/;
const LINK_TO_SOURCE = /(href="[^"]+\.(?:ts|glsl))"/g;

await runCommand(async () => {
  ensurePackages();
  // Imported late, because it needs the packages.
  const { bundleWithNotices } = await import('./browser-build.mjs');
  const [demos, outdir] = [join(root, 'demos'), join(root, 'out', 'site')];
  rmSync(outdir, { recursive: true, force: true });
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
  await buildDocs(join(outdir, 'docs'));
  console.log('out/site is ready for any static server, under any path.');
});
