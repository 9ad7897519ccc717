import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const HEADERS = {
  // Cross-origin isolation gives the page its precise clock.
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
  'content-security-policy': "connect-src 'self' data: blob:",
};

/** Bundles each adapter with page.mjs, and serves it as a page of its own on a free port. */
export async function serveAdapters(adapters, engineEntry) {
  const files = new Map();
  for (const name of new Set(adapters.map((adapter) => adapter.name))) {
    files.set(`/${name}`, { type: 'text/html', body: `<script type="module" src="/${name}.js"></script>` });
    files.set(`/${name}.js`, { type: 'text/javascript', body: await bundle(name, engineEntry) });
  }
  const server = createServer((request, response) => {
    const { type = 'text/plain', body } = files.get(request.url) ?? {};
    response.writeHead(body ? 200 : 204, { ...HEADERS, 'content-type': `${type}; charset=utf-8` }).end(body);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    urlOf: (adapter) => `http://127.0.0.1:${server.address().port}/${adapter.name}`,
    close: () => server.close(),
  };
}

async function bundle(name, engineEntry) {
  const contents = `
    import * as adapter from './adapters/${name}.mjs';
    import * as page from './page.mjs';
    globalThis.bench = { ...page, build: (variant) => page.build(adapter, variant) };`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: fileURLToPath(new URL('.', import.meta.url)) },
    bundle: true,
    format: 'esm',
    write: false,
    external: ['node:*'],
    alias: { 'scengine-ts': engineEntry },
  });
  return outputFiles[0].contents;
}
