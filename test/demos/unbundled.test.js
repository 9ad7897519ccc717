// The other tests of the demos open the built gallery. These open it as `npm start` serves it.
import { afterAll, expect, test } from 'vitest';
import { startDevServer } from '../../.config/dev-server.mjs';
import { demoLinks, startGallery, waitForPicture } from './gallery.js';

const gallery = await startGallery(startDevServer);
afterAll(() => gallery.close());

test('every module of every demo is served', async () => {
  const links = await demoLinks(gallery);
  const modules = new Set(['', ...links].map((link) => `${gallery.url}${link}main.js`));
  for (const url of modules) {
    const response = await fetch(url, { headers: { 'sec-fetch-dest': 'script' } });
    expect([response.status, response.headers.get('content-type')], url).toEqual([200, 'text/javascript']);
    for (const [, path] of (await response.text()).matchAll(/\b(?:from |import[ (])["'](\/[^"']+)/g)) {
      modules.add(new URL(path, url).href);
    }
  }
  expect([...modules]).toContain(`${gallery.url}racer/sim/race.ts`);
  expect([...modules]).toContainEqual(expect.stringContaining('draco3dgltf'));
});

test('a demo draws with no error', async () => {
  const page = await gallery.newPage({ viewport: { width: 320, height: 400 }, deviceScaleFactor: 0.25 });
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  await page.goto(`${gallery.url}relief/`);
  await waitForPicture(page);
  expect(await page.locator('.fault').count()).toBe(0);
  expect(faults).toEqual([]);
});
