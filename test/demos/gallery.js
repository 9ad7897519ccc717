import { launchBrowser } from '../../.config/browser.mjs';
import { startDevServer } from '../../.config/dev-server.mjs';

/** Starts the gallery's server and a browser. The caller closes it. */
export async function startGallery() {
  const [server, browser] = await Promise.all([startDevServer(), launchBrowser()]);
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
    document.querySelector('.fault') ||
    /[1-9]/.test(document.querySelector('[data-figure=triangles] dd')?.textContent);
  await page.waitForFunction(isReady, null, { polling: 50, timeout });
}
