import { resolve } from 'node:path';
import { playwright } from '@vitest/browser-playwright';
import { defaultExclude, defineConfig } from 'vitest/config';
import { browserArguments, findBrowser } from './.config/browser.mjs';
import { DRIVERS } from './.config/drivers.mjs';
import { firefox } from './.config/firefox.mjs';
import { root } from './.config/paths.mjs';
import { sourceConfig } from './.config/vite.mjs';

const BROWSER_TESTS = 'test/**/*.browser.test.js';
const RELEASE_TESTS = 'test/release/*.test.js';
const DEMO_TESTS = 'test/demos/*.test.js';

// The folder of public models. A browser test fetches them from `/@fs/${import.meta.env.SCENGINE_ASSETS}/`.
const assets = process.env.SCENGINE_ASSETS ? resolve(process.env.SCENGINE_ASSETS) : '';

// .config/test-device.mjs sets it.
const device = process.env.SCENGINE_DEVICE ?? 'swiftshader';
const driver = DRIVERS[/** @type {keyof DRIVERS} */ (device)] ?? DRIVERS.swiftshader;
const launchOptions = { executablePath: findBrowser(), args: [...browserArguments, ...driver] };

// Each file of browser tests loads the engine's modules anew. Unless files are watched, it need not ask for them again.
const headers = process.argv.includes('run') ? { 'Cache-Control': 'max-age=3600, immutable' } : {};

// Under Mesa, the browser now and then loses every context, and no test causes that again. So such a failure gets another try.
const isMesa = device === 'mesa';
const AFTER_A_LOSS = { count: 1, delay: 3000, condition: /context is lost|37442/ };

export default defineConfig({
  ...sourceConfig,
  test: {
    // Software WebGL on a busy machine is slow. These limits only catch a hang.
    testTimeout: 120_000,
    hookTimeout: 60_000,
    projects: [
      // Opening every demo takes a software renderer minutes, so `npm test` leaves it to `npm run test:demos`.
      {
        extends: true,
        test: { name: 'demos', include: [DEMO_TESTS], testTimeout: 240_000, retry: isMesa ? 1 : 0 },
      },
      { extends: true, test: { name: 'release', include: [RELEASE_TESTS], testTimeout: 240_000 } },
      {
        extends: true,
        test: {
          name: 'node',
          include: ['test/**/*.test.js'],
          exclude: [...defaultExclude, BROWSER_TESTS, DEMO_TESTS, RELEASE_TESTS],
          server: { deps: { inline: ['webgl-obj-loader'] } },
        },
      },
      {
        extends: true,
        // A dependency found mid-run would reload the page under the tests. List CommonJS packages here.
        optimizeDeps: { noDiscovery: true, include: ['eventemitter3', 'fast-check'] },
        // Runs on two devices may overlap, and each would replace the other's pre-bundled packages.
        cacheDir: `node_modules/.vite/${device}`,
        server: { headers, fs: { allow: assets ? [root, assets] : [root] } },
        test: {
          name: 'browser',
          retry: isMesa ? AFTER_A_LOSS : 0,
          env: {
            SCENGINE_ASSETS: assets,
            SCENGINE_DEVICE: device,
            SCENGINE_COMMAND: process.env.npm_lifecycle_event ?? '',
          },
          setupFiles: [
            'test/support/strict-setup.js',
            ...(process.env.SCENGINE_DEVICE ? ['test/support/device-setup.js'] : []),
          ],
          include: [BROWSER_TESTS],
          browser: {
            enabled: true,
            headless: true,
            screenshotFailures: false,
            api: { host: '127.0.0.1', strictPort: false },
            provider: device === 'firefox' ? firefox() : playwright({ launchOptions }),
            instances: [{ browser: device === 'firefox' ? 'firefox' : 'chromium' }],
          },
        },
      },
    ],
  },
});
