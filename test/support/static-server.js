import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { contentTypeOf, listFiles } from '../../.config/files.mjs';

const BASE = '/some/deep/path/';

/** Serves a folder as a plain host would, under a base path and a strict policy. The caller closes it. */
export async function serveStatic(folder, policy = "script-src 'self'") {
  const files = new Set(listFiles(folder));
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url.split('?')[0]).replace(/\/$/, '/index.html');
    const name = path.startsWith(BASE) && path.slice(BASE.length);
    if (!files.has(name)) return response.writeHead(path === '/favicon.ico' ? 204 : 404).end();
    const headers = { 'content-type': contentTypeOf(name) ?? 'text/plain' };
    // TypeDoc's pages choose their theme in an inline script.
    if (!name.startsWith('docs/')) headers['content-security-policy'] = policy;
    response.writeHead(200, headers).end(readFileSync(join(folder, name)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}${BASE}`, close: () => server.close() };
}
