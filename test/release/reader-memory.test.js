import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { root } from '../../.config/paths.mjs';

test("what each reader's result holds follows the size of its input", async () => {
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['test/bench/loader-scaling.mjs', '--once'],
    {
      cwd: root,
    },
  );
  const lines = stdout.trim().split('\n');
  expect(lines).toHaveLength(6);
  // Ten is linear, and a hundred quadratic. The heap is measured only roughly.
  for (const line of lines) expect(Number(/(\S+) the memory/.exec(line)[1]), line).toBeLessThan(40);
});
