// `npm test`: installs what is missing, then runs vitest with the arguments given.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { runCommand } from './command.mjs';
import { ensurePackages } from './packages.mjs';
import { root } from './paths.mjs';

await runCommand(async () => {
  ensurePackages();
  // Imported late, because it needs the packages.
  const { ensureBrowser } = await import('./browser.mjs');
  ensureBrowser();

  const vitest = join(root, 'node_modules', 'vitest', 'vitest.mjs');
  const args = [vitest, 'run', ...process.argv.slice(2)];
  process.exitCode = spawnSync(process.execPath, args, { cwd: root, stdio: 'inherit' }).status ?? 1;
});
