// `npm run test:device -- <name> [filter…]`: the browser tests on a device, and glslangValidator on their shaders.
import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { runCommand } from './command.mjs';
import { ensureDebianPackages } from './debian.mjs';
import { DEVICES } from './devices.mjs';
import { validateShaders } from './glslang.mjs';
import { root } from './paths.mjs';

await runCommand(async () => {
  const [device, ...filters] = process.argv.slice(2);
  if (!Object.hasOwn(DEVICES, device)) throw new Error(`Name a device: ${Object.keys(DEVICES).join(', ')}.`);
  ensureDebianPackages(...DEVICES[device]);
  const shaders = join(root, 'out', 'shaders', device);
  rmSync(shaders, { recursive: true, force: true });
  mkdirSync(shaders, { recursive: true });

  const command = [process.execPath, join(root, '.config', 'test.mjs'), '--project=browser', ...filters];
  // Headless Firefox has no WebGL, so it gets a display of its own.
  if (device === 'firefox' && process.platform === 'linux') command.unshift('xvfb-run', '--auto-servernum');
  const env = { ...process.env, SCENGINE_DEVICE: device };
  process.exitCode = spawnSync(command[0], command.slice(1), { stdio: 'inherit', env }).status ?? 1;
  const count = await validateShaders(shaders);
  console.log(`glslangValidator accepts all ${count} shaders that the tests linked.`);
});
