// Serves demos/ and the docs. A demo is bundled when it is asked for, so it is never stale and cannot break another.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { build } from 'esbuild';
import { sourceOptions } from './bundling.mjs';
import { buildDocs } from './docs.mjs';
import { contentTypeOf, listFiles } from './files.mjs';
import { CLIENT_PATH, EVENTS_PATH, LiveReload } from './live-reload.mjs';
import { root } from './paths.mjs';

/** @typedef {{ status?: number, type?: string, location?: string, body?: string | Uint8Array }} Reply */

const HOST = '127.0.0.1';
const PORTS_TO_TRY = 100;
const TEXT = 'text/plain; charset=utf-8';
const SCRIPT = 'text/javascript; charset=utf-8';
const PAGE = 'text/html; charset=utf-8';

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
  const reload = liveReload ? new LiveReload(sources) : undefined;

  const server = createServer(async (request, response) => {
    const [path] = (request.url ?? '/').split('?');
    if (reload && path === EVENTS_PATH) return reload.subscribe(response);
    const reply = await answer(path, project, reload).catch(failure);
    const { status = 200, type = TEXT, location, body } = reply;
    response.writeHead(status, {
      'content-type': type,
      'cache-control': 'no-store',
      ...(location && { location }),
    });
    response.end(body);
  });

  return {
    url: `http://${HOST}:${await listen(server, port)}/`,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}

/**
 * @param {string} path The path of the request, still percent-encoded.
 * @param {string} project
 * @param {LiveReload | undefined} reload
 * @returns {Promise<Reply>}
 */
async function answer(path, project, reload) {
  if (reload && path === CLIENT_PATH) return { type: SCRIPT, body: await reload.client() };
  // Browsers ask for this unbidden, and log an error if it is missing.
  if (path === '/favicon.ico') return { status: 204 };

  // The request only picks from this list, so no path can lead out of demos/.
  const demos = join(project, 'demos');
  const files = new Set(listFiles(demos));
  const name = decodeURIComponent(path.endsWith('/') ? `${path}index.html` : path).slice(1);
  const type = contentTypeOf(name);

  if (type && files.has(name)) {
    const body = await readFile(join(demos, name));
    return { type, body: reload && type === PAGE ? reload.inject(body.toString()) : body };
  }
  if (name.startsWith('docs/')) return answerFromDocs(name.slice('docs/'.length), project);
  const entry = name.replace(/\.js$/, '.ts');
  if (/(^|\/)main\.js$/.test(name) && files.has(entry)) {
    return { type: SCRIPT, body: await bundle(join(demos, entry), project) };
  }
  // Without the slash, the page's relative links would start from the folder above.
  if (files.has(`${name}/index.html`)) return { status: 302, location: `${path}/` };
  return { status: 404, body: `demos/ has no ${name} to serve.` };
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

/**
 * @param {string} entry
 * @param {string} project
 * @returns {Promise<Uint8Array>}
 */
async function bundle(entry, project) {
  const { outputFiles } = await build({
    ...sourceOptions,
    alias: { ...sourceOptions.alias, 'scengine-ts': join(project, 'engine', 'index.ts') },
    absWorkingDir: project,
    entryPoints: [entry],
    // The package's `sideEffects: false` speaks for the engine. A demo may import a file for its effect.
    ignoreAnnotations: true,
    sourcemap: 'inline',
    write: false,
    logLevel: 'silent',
  });
  return outputFiles[0].contents;
}

/**
 * Listens on the first free port from `first` upwards.
 * @param {import('node:http').Server} server
 * @param {number} first
 * @returns {Promise<number>}
 */
async function listen(server, first) {
  const last = Math.min(first + PORTS_TO_TRY - 1, 65535);
  for (let port = first; port <= last; port++) {
    try {
      await once(server.listen(port, HOST), 'listening');
      return /** @type {import('node:net').AddressInfo} */ (server.address()).port;
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EADDRINUSE') throw error;
    }
  }
  throw new Error(`Ports ${first} to ${last} are all taken. Set PORT to a free one.`);
}
