// Runs the browser tests in the system's own Firefox, which Playwright cannot drive. They need only a page.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineBrowserProvider } from '@vitest/browser';

/** WebGL on any driver, no first-run page, and no calls home. */
const PREFERENCES = {
  'webgl.force-enabled': true,
  'dom.max_script_run_time': 0,
  'browser.aboutwelcome.enabled': false,
  'browser.shell.checkDefaultBrowser': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'termsofuse.bypassNotification': true,
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
};

/** @returns {import('vitest/node').BrowserProviderOption} */
export function firefox() {
  return defineBrowserProvider({ name: 'firefox', options: {}, providerFactory: createProvider });
}

/** @returns {import('vitest/node').BrowserProvider} */
function createProvider() {
  const profile = mkdtempSync(join(tmpdir(), 'scengine-firefox-'));
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});`);
  writeFileSync(join(profile, 'user.js'), lines.join('\n'));
  /** @type {import('node:child_process').ChildProcess | undefined} */
  let browser;
  return {
    name: 'firefox',
    supportsParallelism: false,
    getCommandsContext: () => ({}),
    async openPage(_session, url) {
      const program = process.env.FIREFOX_PATH ?? 'firefox-esr';
      browser = spawn(program, ['--no-remote', '--profile', profile, url], { stdio: 'ignore' });
      await once(browser, 'spawn');
    },
    async close() {
      if (browser?.kill()) await once(browser, 'exit');
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
