// `npm run test:device -- <name> [filter…]`: the browser tests on another device than Chromium's own.
import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { runCommand } from './command.mjs';
import { ensureDebianPackages } from './debian.mjs';
import { validateShaders } from './glslang.mjs';
import { root } from './paths.mjs';

const MESA = ['libegl1', 'libgles2', 'libgl1-mesa-dri'];
const SHADERS = join(root, 'out', 'shaders');

/** @type {Record<string, string[]>} The packages that each device needs. */
const DEVICES = {
  mesa: [...MESA, 'glslang-tools'],
  minimal: ['glslang-tools'],
  firefox: [...MESA, 'libgl1', 'firefox-esr', 'xvfb', 'xauth', 'glslang-tools'],
  gpu: ['glslang-tools'],
};

await runCommand(async () => {
  const [device, ...filters] = process.argv.slice(2);
  if (!Object.hasOwn(DEVICES, device)) throw new Error(`Name a device: ${Object.keys(DEVICES).join(', ')}.`);
  ensureDebianPackages(...DEVICES[device]);
  rmSync(SHADERS, { recursive: true, force: true });
  mkdirSync(SHADERS, { recursive: true });

  const command = [process.execPath, join(root, '.config', 'test.mjs'), '--project=browser', ...filters];
  // Headless Firefox has no WebGL, so it gets a display of its own.
  if (device === 'firefox' && process.platform === 'linux') command.unshift('xvfb-run', '--auto-servernum');
  const env = { ...process.env, SCENGINE_DEVICE: device };
  process.exitCode = spawnSync(command[0], command.slice(1), { stdio: 'inherit', env }).status ?? 1;
  const count = await validateShaders(SHADERS);
  console.log(`glslangValidator accepts all ${count} shaders that the tests linked.`);
});
