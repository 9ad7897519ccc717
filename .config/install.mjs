// Installs the packages, unless they already match the lock file.
import { runCommand } from './command.mjs';
import { ensurePackages } from './packages.mjs';

await runCommand(() => ensurePackages());
