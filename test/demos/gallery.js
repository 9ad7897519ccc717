import { launchBrowser } from '../../.config/browser.mjs';
import { DRIVERS } from '../../.config/drivers.mjs';
import { buildGallery } from '../../.config/gallery-build.mjs';
import { serveStatic } from '../support/static-server.js';
import { scratchFolder } from '../tooling/scratch.js';

/** The gallery as it is published. Unbundled, as from `npm start`, each page takes a second or two more to load. */
async function serveBuilt() {
  const folder = scratchFolder();
  await buildGallery(folder.path);
  const server = await serveStatic(folder.path, "script-src 'self' 'wasm-unsafe-eval'; worker-src blob:");
  return { url: server.url, close: () => (server.close(), folder.remove()) };
}

/** Starts a server of the gallery, and a browser with the driver that `SCENGINE_DEVICE` names. The caller closes it. */
export async function startGallery(serve = serveBuilt) {
  const [server, browser] = await Promise.all([serve(), launchBrowser(DRIVERS[process.env.SCENGINE_DEVICE])]);
  return {
    url: server.url,
    /** A new page on which nothing moves by itself. */
    newPage: (options) => browser.newPage({ reducedMotion: 'reduce', ...options }),
    close: () => Promise.all([browser.close(), server.close()]),
  };
}

/** The folders that the gallery's cards link to, such as `octree/`. */
export async function demoLinks(gallery) {
  const page = await gallery.newPage({ javaScriptEnabled: false });
  await page.goto(gallery.url);
  const links = await page.locator('a[data-demo]').all();
  const addresses = await Promise.all(links.map((link) => link.getAttribute('href')));
  await page.close();
  return addresses;
}

/** Waits until the page has drawn, or has shown why it cannot. */
export async function waitForPicture(page, timeout = 150_000) {
  const isReady = () =>
    document.querySelector('.fault, #copy:enabled') ||
    /[1-9]/.test(document.querySelector('[data-figure=triangles] dd')?.textContent);
  await page.waitForFunction(isReady, null, { polling: 50, timeout });
}
