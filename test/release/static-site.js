import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { launchBrowser } from '../../.config/browser.mjs';
import { contentTypeOf, listFiles } from '../../.config/files.mjs';

const BASE = '/some/deep/path/';

/** Serves a folder as a plain host would, under a base path and a strict policy, and opens a browser for one test. */
export async function openStatic(folder) {
  const files = new Set(listFiles(folder));
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url.split('?')[0]).replace(/\/$/, '/index.html');
    const name = path.startsWith(BASE) && path.slice(BASE.length);
    if (!files.has(name)) return response.writeHead(path === '/favicon.ico' ? 204 : 404).end();
    const headers = { 'content-type': contentTypeOf(name) ?? 'text/plain' };
    // TypeDoc's pages choose their theme in an inline script.
    if (!name.startsWith('docs/')) headers['content-security-policy'] = "script-src 'self'";
    response.writeHead(200, headers).end(readFileSync(join(folder, name)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const browser = await launchBrowser();
  onTestFinished(() => browser.close().then(() => server.close()));

  const page = await browser.newPage({ viewport: { width: 320, height: 240 }, deviceScaleFactor: 0.5 });
  page.setDefaultTimeout(150_000);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  return { page, faults, url: `http://127.0.0.1:${server.address().port}${BASE}` };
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
