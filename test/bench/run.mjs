// `npm run bench`: installs what is missing, the peer engines included, then measures. See `--help`.
import { join } from 'node:path';
import { runCommand } from '../../.config/command.mjs';
import { ensurePackages } from '../../.config/packages.mjs';
import { root } from '../../.config/paths.mjs';
import { HELP, parseOptions } from './options.mjs';

await runCommand(async () => {
  const options = parseOptions(process.argv.slice(2));
  if (options.help) return console.log(HELP);
  ensurePackages();
  ensurePackages(join(root, 'test', 'bench'));
  // Imported late, because it needs the packages.
  const { runBenchmark } = await import('./benchmark.mjs');
  if (!(await runBenchmark(options))) process.exitCode = 1;
});
