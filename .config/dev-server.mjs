// Vite, set up to serve demos/ and the docs.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createServer, mergeConfig } from 'vite';
import { buildDocs } from './docs.mjs';
import { contentTypeOf, listFiles } from './files.mjs';
import { root } from './paths.mjs';
import { sourceConfig } from './vite.mjs';

/** @typedef {{ status?: number, type?: string, location?: string, body?: string | Uint8Array }} Reply */

const HOST = '127.0.0.1';
// Polling, unlike file events, works on shared drives.
const WATCH = { usePolling: true, interval: 250 };

/**
 * Starts the gallery's server on 127.0.0.1.
 * @param {object} [options]
 * @param {number} [options.port] The first port to try. By default, any free one.
 * @param {boolean} [options.liveReload] Reloads open pages after an edit. Off by default, for tests.
 * @param {string} [options.project] The folder that holds `demos/`, `engine/` and `shaders/`.
 * @returns {Promise<{ url: string, close(): Promise<void> }>} `url` ends in a slash.
 */
export async function startDevServer({ port = 0, liveReload = false, project = root } = {}) {
  const sources = ['demos', 'engine', 'shaders'].map((folder) => join(project, folder));
  /** @type {import('vite').InlineConfig} */
  const config = {
    configFile: false,
    root: sources[0],
    publicDir: false,
    appType: 'mpa',
    logLevel: 'warn',
    clearScreen: false,
    plugins: [gallery(project)],
    resolve: {
      alias: {
        'scengine-ts': join(project, 'engine', 'index.ts'),
        // Its usual entry is CommonJS. With this one nothing is pre-bundled, so servers share no cache.
        eventemitter3: join(root, 'node_modules', 'eventemitter3', 'dist', 'eventemitter3.esm.js'),
      },
    },
    optimizeDeps: { noDiscovery: true },
    // Beyond these folders, Vite serves only the modules that they import.
    server: { host: HOST, port, cors: false, forwardConsole: false, fs: { allow: sources } },
  };
  const merged = mergeConfig(sourceConfig, config);
  merged.server.watch = liveReload ? WATCH : null;

  const server = await createServer(merged);
  // Vite alone would miss the arrival of a file that an import is waiting for.
  server.watcher.add(sources);
  await server.listen();
  const address = /** @type {import('node:net').AddressInfo} */ (server.httpServer?.address());
  return { url: `http://${HOST}:${address.port}/`, close: () => server.close() };
}

/**
 * @param {string} project
 * @returns {import('vite').Plugin}
 */
function gallery(project) {
  return {
    name: 'gallery',
    configureServer({ middlewares }) {
      middlewares.use(async (request, response, next) => {
        const reply = await answer(request, project).catch(failure);
        if (!reply) return next();
        const { status = 200, type = 'text/plain; charset=utf-8', location, body } = reply;
        const headers = { 'content-type': type, 'cache-control': 'no-store', ...(location && { location }) };
        response.writeHead(status, headers).end(body);
      });
    },
    // Models and images are fetched, not imported, so Vite does not know which pages use them.
    hotUpdate({ modules }) {
      if (modules.length === 0) this.environment.hot.send({ type: 'full-reload' });
    },
  };
}

/**
 * Answers for the docs and for sources read as text, and refuses what is no part of the gallery.
 * @param {import('node:http').IncomingMessage} request
 * @param {string} project
 * @returns {Promise<Reply | undefined>} Nothing where Vite is to answer.
 */
async function answer({ url = '/', headers }, project) {
  const [path] = url.split('?');
  // Vite's own client, and modules from outside demos/.
  if (path.startsWith('/@')) return;
  // Browsers ask for this unbidden, and log an error if it is missing.
  if (path === '/favicon.ico') return { status: 204 };

  const name = decodeURIComponent(path.endsWith('/') ? `${path}index.html` : path).slice(1);
  if (name === 'docs') return toFolder(url);
  if (name.startsWith('docs/')) return answerFromDocs(name.slice('docs/'.length), project);

  // Vite would serve any file in demos/, hidden ones and the targets of links too.
  const demos = join(project, 'demos');
  const files = new Set(listFiles(demos));
  const type = contentTypeOf(name);
  if (type && files.has(name)) {
    // A "Source" link and an import have the same address.
    const isRead = /\.(ts|glsl)$/.test(name) && headers['sec-fetch-dest'] !== 'script';
    return isRead ? { type, body: await readFile(join(demos, name)) } : undefined;
  }
  // Pages name main.js, as in the built site.
  if (name.endsWith('.js') && files.has(name.replace(/js$/, 'ts'))) return;
  if (files.has(`${name}/index.html`)) return toFolder(url);
  return { status: 404, body: `demos/ has no ${name} to serve.` };
}

/**
 * Without the slash, a page's relative links would start from the folder above.
 * @param {string} url
 * @returns {Reply}
 */
function toFolder(url) {
  return { status: 302, location: url.replace(/\?|$/, '/$&') };
}

/** @type {Promise<void> | undefined} */
let docsBuilt;

/**
 * The manual and API reference take some seconds, so they are built once, when they are first asked for.
 * @param {string} name
 * @param {string} project
 * @returns {Promise<Reply>}
 */
async function answerFromDocs(name, project) {
  const folder = join(project, 'out', 'docs');
  await (docsBuilt ??= buildDocs(folder));
  if (!listFiles(folder).includes(name)) return { status: 404, body: `The docs have no ${name} to serve.` };
  return { type: contentTypeOf(name), body: await readFile(join(folder, name)) };
}

/**
 * @param {Error} error
 * @returns {Reply}
 */
function failure(error) {
  if (error instanceof URIError) return { status: 400, body: 'The address has a malformed % escape.' };
  console.error(error.message);
  return { status: 500, body: error.message };
}
