// Draco's decoder and Basis Universal's transcoder are CommonJS that reads its WebAssembly from the disk. The engine's bare
// import of each is given one plain module in its place, which has the WebAssembly inside and so runs anywhere with no set-up.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { withoutEval } from './embind.mjs';
import { root } from './paths.mjs';

const BASIS = 'three/examples/jsm/libs/basis';
const BASIS_NOTICE = 'Basis Universal, Copyright Binomial LLC, Apache License 2.0';

const INSTANTIATE = `
  import create from 'script';

  const instantiate = (module) => new Promise((resolve, reject) => {
    const instantiateWasm = (imports, done) => WebAssembly.instantiate(module, imports).then(done).catch(reject);
    create({ instantiateWasm }).then(resolve, reject);
  });`;

/** @param {string} path */
const read = (path) => readFileSync(join(root, 'node_modules', path));

/**
 * By the name that the engine imports. `contents` may import `'script'`, and `'wasm'` for the bytes.
 * @type {Record<string, { contents: string, notice: string, script?: () => string, wasm?: () => Uint8Array }>}
 */
const LIBRARIES = {
  draco3dgltf: {
    contents: `${INSTANTIATE}
      import bytes from 'wasm';
      let compiled;
      export const createDecoderModule = async () => instantiate(await (compiled ??= WebAssembly.compile(bytes)));`,
    notice: 'Draco, Copyright 2017 The Draco Authors, Apache License 2.0',
    script: () => `${read('draco3dgltf/draco_decoder_gltf_nodejs.js')}`,
    wasm: () => read('draco3dgltf/draco_decoder_gltf.wasm'),
  },
  // Binomial publishes no package of its own, and three.js has its build.
  basis_universal: {
    contents: `${INSTANTIATE} export { instantiate as createTranscoderModule };`,
    notice: `${BASIS_NOTICE}. Modified to need no eval.`,
    script: () => withoutEval(`${read(`${BASIS}/basis_transcoder.js`)}`),
  },
  // It is apart, so that the worker and the main thread share one copy, and zipped, so that no bundler warns of its size.
  basis_universal_wasm: {
    contents: `
      import zipped from 'wasm';
      let compiled;
      const unzip = () => new Response(new Blob([zipped]).stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
      export const compileTranscoder = async () => (compiled ??= unzip().then(WebAssembly.compile));`,
    notice: BASIS_NOTICE,
    wasm: () => gzipSync(read(`${BASIS}/basis_transcoder.wasm`), { level: 9 }),
  },
};

export const WRAPPED = Object.keys(LIBRARIES);
/** Their packages name the licence, but do not hold its text. */
export const WRAPPED_LICENCE = join(root, '.config', 'apache-2.0.txt');

/** @type {Record<string, Promise<string>>} */
const sources = {};

/**
 * @param {string} name
 * @returns {Promise<string>} The module's JavaScript.
 */
export function wrappedSource(name) {
  const { contents, notice, script, wasm } = LIBRARIES[name];
  /** @type {import('esbuild').Plugin} */
  const parts = {
    name: 'parts',
    setup(plugin) {
      plugin.onResolve({ filter: /^(script|wasm)$/ }, ({ path }) => ({ path, namespace: 'part' }));
      plugin.onLoad({ filter: /script/, namespace: 'part' }, () => ({ contents: script?.() }));
      plugin.onLoad({ filter: /wasm/, namespace: 'part' }, () => ({ contents: wasm?.(), loader: 'binary' }));
    },
  };
  return (sources[name] ??= build({
    stdin: { contents },
    bundle: true,
    format: 'esm',
    target: 'es2022',
    minify: true,
    write: false,
    plugins: [parts],
    // With these, the branch for Node is never taken, and no bundler meets an import of node:fs.
    define: {
      process: 'undefined',
      'globalThis.process': 'undefined',
      require: 'undefined',
      __dirname: '""',
      __filename: 'undefined',
    },
    banner: { js: `/*! ${notice} */` },
  }).then(({ outputFiles }) => outputFiles[0].text));
}

/** @type {import('esbuild').Plugin} */
export const wrappedForEsbuild = {
  name: 'wrapped',
  setup(plugin) {
    plugin.onResolve({ filter: new RegExp(`^(${WRAPPED.join('|')})$`) }, ({ path }) => ({
      path,
      namespace: 'wrapped',
    }));
    plugin.onLoad({ filter: /./, namespace: 'wrapped' }, async ({ path }) => ({
      contents: await wrappedSource(path),
    }));
  },
};

/** @type {import('vite').Plugin} */
export const wrappedForVite = {
  name: 'wrapped',
  enforce: 'pre',
  resolveId: (id) => (WRAPPED.includes(id) ? `\0${id}` : null),
  load: (id) => (id.startsWith('\0') && WRAPPED.includes(id.slice(1)) ? wrappedSource(id.slice(1)) : null),
};
