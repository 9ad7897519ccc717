// `npm run test:ci` and `npm run test:all`: installs what is missing, then runs the suites, two at a time.
import { existsSync } from 'node:fs';
import { runCommand } from './command.mjs';
import { ensureDebianPackages } from './debian.mjs';
import { DEVICES, REPEATED_IN_CI } from './devices.mjs';
import { ensurePackages } from './packages.mjs';
import { root } from './paths.mjs';

// A browser compiles shaders on one core, which is most of a suite's time.
const AT_A_TIME = 2;
// The same Chromium without its toolbars, which cost a second or two for each browser and page that is opened.
const SHELL = 'chromium-headless-shell';

await runCommand(async () => {
  const isAll = process.argv.includes('--all');
  ensurePackages();
  // Imported late, because they need the packages.
  const { default: concurrently } = await import('concurrently');
  const { ensureBrowser } = await import('./browser.mjs');
  // Before the suites, since two runs of apt-get cannot overlap.
  ensureDebianPackages(SHELL, ...DEVICES[isAll ? 'firefox' : 'mesa']);
  if (existsSync(`/usr/bin/${SHELL}`)) process.env.CHROME_PATH ||= `/usr/bin/${SHELL}`;
  ensureBrowser();

  const onDevice = (/** @type {string} */ device, /** @type {string[]} */ filters = []) => ({
    name: device,
    command: ['npm run test:device --', device, ...(isAll ? [] : filters)].join(' '),
  });
  // A crash of llvmpipe can take the rest of a file's tests with it.
  const withSecondTry = (/** @type {{ name: string, command: string }} */ { name, command }) => ({
    name,
    command: `${command} || ${command}`,
  });
  // The longest go first, so that the last two end together.
  const suites = [
    onDevice('swiftshader'),
    ...(isAll ? [onDevice('firefox'), { name: 'demos', command: 'npm run test:demos' }] : []),
    // Mesa draws the demos in two thirds of SwiftShader's time.
    { name: 'demos on mesa', command: 'npm run test:demos', env: { SCENGINE_DEVICE: 'mesa' } },
    onDevice('minimal', REPEATED_IN_CI.minimal),
    { name: 'release', command: 'npm run test:release' },
    withSecondTry(onDevice('mesa', REPEATED_IN_CI.mesa)),
    { name: 'node', command: 'node .config/test.mjs --project=node' },
    { name: 'shaders', command: 'npm run test:shaders' },
  ];

  const { result } = concurrently(suites, { cwd: root, maxProcesses: AT_A_TIME, group: true, timings: true });
  await result.catch((/** @type {import('concurrently').CloseEvent[]} */ ends) => {
    const failed = ends.filter(({ exitCode }) => exitCode !== 0).map(({ command }) => command.name);
    throw new Error(`These suites failed: ${failed.join(', ')}.`);
  });
});
