// `npm run build`: writes the package into dist/.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { runCommand } from './command.mjs';
import { ensurePackages } from './packages.mjs';
import { root } from './paths.mjs';

await runCommand(async () => {
  // As `prepare`, this runs inside npm's own install, which must not be started again.
  if (process.env.npm_lifecycle_event !== 'prepare') ensurePackages();
  const { buildDeclarations, buildModules } = await import('./package-build.mjs');
  const { buildForBrowsers } = await import('./browser-build.mjs');
  const dist = join(root, 'dist');
  rmSync(dist, { recursive: true, force: true });
  await buildModules(dist);
  await buildForBrowsers(join(dist, 'browser'));
  buildDeclarations(dist);
});
