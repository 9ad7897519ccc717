// Part of `npm run lint`.
import { runCommand } from './command.mjs';
import { forbiddenCycles } from './import-cycles.mjs';
import { root } from './paths.mjs';

await runCommand(async () => {
  const faults = await forbiddenCycles(root, ['engine', 'demos']);
  if (faults.length > 0) throw new Error(`${faults.join('\n')}\nMove what they share to a file of its own.`);
});
