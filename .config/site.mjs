// `npm run site`: the gallery, the racer, the manual and the API reference, as static files in out/site.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { runCommand } from './command.mjs';
import { buildDocs } from './docs.mjs';
import { ensurePackages } from './packages.mjs';
import { root } from './paths.mjs';

await runCommand(async () => {
  ensurePackages();
  // Imported late, because it needs the packages.
  const { buildGallery } = await import('./gallery-build.mjs');
  const outdir = join(root, 'out', 'site');
  rmSync(outdir, { recursive: true, force: true });
  await buildGallery(outdir);
  await buildDocs(join(outdir, 'docs'));
  console.log('out/site is ready for any static server, under any path.');
});
