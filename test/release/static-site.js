import { onTestFinished } from 'vitest';
import { launchBrowser } from '../../.config/browser.mjs';
import { serveStatic } from '../support/static-server.js';

/** Serves a folder as a plain host would, and opens a browser for one test. */
export async function openStatic(folder) {
  const server = await serveStatic(folder);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close().then(() => server.close()));

  const page = await browser.newPage({ viewport: { width: 320, height: 240 }, deviceScaleFactor: 0.5 });
  page.setDefaultTimeout(150_000);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  return { page, faults, url: server.url };
}

/** How many colours the page's canvas shows. */
export function countColors(page) {
  return page.evaluate(() => {
    const context = new OffscreenCanvas(48, 48).getContext('2d');
    context.drawImage(document.querySelector('canvas'), 0, 0, 48, 48);
    return new Set(
      new Uint32Array(context.getImageData(0, 0, 48, 48).data.buffer).map((rgba) => rgba & 0xf0f0f0),
    ).size;
  });
}
