// Takes the gallery's thumbnails: `node test/demos/thumbnails.mjs [folder…]`. With no folder, it takes all.
import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { root } from '../../.config/paths.mjs';
import { demoLinks, startGallery, waitForPicture } from './gallery.js';

const IN_README = 'house';
const SIZE = { width: 640, height: 360 };
/** In milliseconds. A software renderer on a busy machine takes minutes over a sharp picture. */
const PATIENCE = 240_000;
const ONLY_THE_CANVAS = `
  header, aside, footer, .caption, main ~ * { display: none !important }
  main { position: fixed !important; inset: 0; height: auto !important }
  #cases { grid-template-columns: repeat(9, 1fr) !important; gap: 4px !important; margin: 40px 4px; font-size: 0 !important }
  #cases ~ * { display: none }`;

const gallery = await startGallery();
try {
  const folders = process.argv.length > 2 ? process.argv.slice(2) : await demoLinks(gallery);
  for (const name of folders.map((folder) => basename(folder))) {
    const page = await gallery.newPage({ viewport: SIZE, deviceScaleFactor: 2 });
    // From the first frame on, so that the demo frames its subject for this size.
    await page.route('**/{demo,check}.css', async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: (await response.text()) + ONLY_THE_CANVAS });
    });
    await page.goto(`${gallery.url}${name}/?sharp`, { timeout: PATIENCE });
    await waitForPicture(page, PATIENCE);
    const [fault] = await page.locator('.fault').allTextContents();
    if (fault) throw new Error(`${name}: ${fault}`);
    // Temporal antialiasing needs some frames.
    for (let frame = 0; frame < 10; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
    const shoot = (scale) => page.screenshot({ type: 'jpeg', quality: 85, scale, timeout: PATIENCE });
    if (name === IN_README) writeFileSync(join(root, 'docs', 'images', `${name}.jpg`), await shoot('device'));
    const image = await shoot('css');
    writeFileSync(join(root, 'demos', 'thumbnails', `${name}.jpg`), image);
    console.log(`demos/thumbnails/${name}.jpg: ${Math.round(image.length / 1000)} kB`);
    await page.close();
  }
} finally {
  await gallery.close();
}
