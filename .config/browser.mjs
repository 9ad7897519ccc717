// Finds, installs and launches the Chromium that the tests and the benchmark share.
import { spawnSync } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright';
import { ensureDebianPackages } from './debian.mjs';
import { root } from './paths.mjs';

/** Keeps Chromium off the network, and lets it draw WebGL in software where there is no GPU. */
export const browserArguments = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
  '--enable-unsafe-swiftshader',
  // llvmpipe now and then crashes the GPU process. After a second time, Chromium would refuse WebGL to every later test.
  '--disable-domain-blocking-for-3d-apis',
  '--disable-gpu-process-crash-limit',
];

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome', 'microsoft-edge'];

/**
 * Finds a Chromium-based browser: `CHROME_PATH`, then the PATH, the usual places and Playwright's own.
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {string | undefined} The path of its executable.
 * @throws If `CHROME_PATH` is set and is not a program, since another browser is not what was asked for.
 */
export function findBrowser(env = process.env) {
  if (env.CHROME_PATH) {
    if (isProgram(env.CHROME_PATH)) return env.CHROME_PATH;
    throw new Error(`CHROME_PATH is "${env.CHROME_PATH}", which is not a program. Correct it or unset it.`);
  }
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean);
  const suffix = process.platform === 'win32' ? '.exe' : '';
  const onPath = COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command + suffix)));
  return [...onPath, ...usualPlaces(env), chromium.executablePath()].find(isProgram);
}

/**
 * Finds a browser and, where there is none, says so and installs one.
 * @returns {string} The path of its executable.
 */
export function ensureBrowser() {
  const browser = findBrowser() ?? installBrowser();
  if (browser) return browser;
  throw new Error('No browser could be installed. Install Chrome or Chromium, or set CHROME_PATH to one.');
}

/**
 * Playwright's launch options for that browser.
 * @param {string[]} [extraArguments]
 * @returns {import('playwright').LaunchOptions}
 */
export function launchOptions(extraArguments = []) {
  return { executablePath: ensureBrowser(), args: [...browserArguments, ...extraArguments] };
}

/**
 * Launches that browser, headless. The caller closes it.
 * @param {string[]} [extraArguments]
 * @returns {Promise<import('playwright').Browser>}
 */
export function launchBrowser(extraArguments = []) {
  return chromium.launch(launchOptions(extraArguments));
}

/** @returns {string | undefined} */
function installBrowser() {
  ensureDebianPackages('chromium');
  const browser = findBrowser();
  if (browser) return browser;
  console.log("No Chrome or Chromium was found. Installing Playwright's Chromium.");
  const playwright = join(root, 'node_modules', 'playwright', 'cli.js');
  spawnSync(process.execPath, [playwright, 'install', '--no-shell', 'chromium'], { stdio: 'inherit' });
  return findBrowser();
}

/**
 * @param {NodeJS.ProcessEnv} env
 * @returns {string[]}
 */
function usualPlaces(env) {
  if (process.platform === 'darwin') {
    const folders = ['/Applications', join(homedir(), 'Applications')];
    return ['Google Chrome', 'Chromium', 'Microsoft Edge'].flatMap((name) =>
      folders.map((folder) => join(folder, `${name}.app`, 'Contents', 'MacOS', name)),
    );
  }
  if (process.platform === 'win32') {
    const folders = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA];
    return [
      'Google/Chrome/Application/chrome.exe',
      'Chromium/Application/chrome.exe',
      'Microsoft/Edge/Application/msedge.exe',
    ].flatMap((program) => folders.flatMap((folder) => (folder ? [join(folder, program)] : [])));
  }
  return ['/usr/bin/chromium', '/usr/bin/google-chrome', '/opt/google/chrome/chrome', '/snap/bin/chromium'];
}

/**
 * @param {string} path
 * @returns {boolean}
 */
function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
