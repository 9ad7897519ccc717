// What a frame of the racer costs on each course: `node test/bench/racer.mjs`. With `--pictures`, it takes the
// pictures of the README and the gallery instead, of the courses that are named or else of all.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { launchBrowser } from '../../.config/browser.mjs';
import { sourceOptions } from '../../.config/bundling.mjs';
import { startDevServer } from '../../.config/dev-server.mjs';
import { DRIVERS } from '../../.config/drivers.mjs';
import { engineEntry, root } from '../../.config/paths.mjs';

const PICTURES = [
  { file: 'demos/thumbnails/racer.jpg', course: 'city', time: 9 },
  { file: 'docs/images/racer-canyon.jpg', course: 'canyon', time: 3.2 },
  { file: 'docs/images/racer-caverns.jpg', course: 'caverns', time: 15.2 },
  { file: 'docs/images/racer-orbit.jpg', course: 'orbit', time: 3 },
];

const { outputFiles } = await build({
  ...sourceOptions,
  alias: { ...sourceOptions.alias, 'scengine-ts': engineEntry },
  entryPoints: [join(root, 'test/bench/racer-page.mjs')],
  format: 'iife',
  globalName: 'racer',
  write: false,
});
const [server, browser] = await Promise.all([
  startDevServer(),
  launchBrowser([...DRIVERS.mesa, '--disable-gpu-watchdog']),
]);
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.route(`${server.url}racer/`, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.goto(`${server.url}racer/`);
  await page.addScriptTag({ content: outputFiles[0].text });
  if (process.argv.includes('--pictures')) {
    const named = PICTURES.filter(({ course }) => process.argv.includes(course));
    for (const picture of named.length > 0 ? named : PICTURES) {
      const address = await page.evaluate((picture) => globalThis.racer.photograph(picture), picture);
      writeFileSync(join(root, picture.file), Buffer.from(address.split(',')[1], 'base64'));
    }
  } else {
    console.table(await page.evaluate(() => globalThis.racer.measure()));
  }
} finally {
  await Promise.all([browser.close(), server.close()]);
}
