// draco3dgltf is CommonJS that reads its WebAssembly from the disk. The engine's bare import of it is given
// one plain module in its place, which has the WebAssembly inside and so runs anywhere with no set-up.
import { join } from 'node:path';
import { build } from 'esbuild';
import { root } from './paths.mjs';

export const DRACO = 'draco3dgltf';

const WRAPPER = `
import create from './draco_decoder_gltf_nodejs.js';
import bytes from './draco_decoder_gltf.wasm';

let compiled;

export async function createDecoderModule() {
  const module = await (compiled ??= WebAssembly.compile(bytes));
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports, done) => WebAssembly.instantiate(module, imports).then(done).catch(reject);
    create({ instantiateWasm }).then(resolve, reject);
  });
}`;

/** @type {Promise<string> | undefined} */
let source;

/** @returns {Promise<string>} The module's JavaScript. */
export function dracoSource() {
  source ??= build({
    stdin: { contents: WRAPPER, resolveDir: join(root, 'node_modules', DRACO) },
    bundle: true,
    format: 'esm',
    target: 'es2022',
    minify: true,
    write: false,
    loader: { '.wasm': 'binary' },
    // With these, its branch for Node is never taken, and no bundler meets an import of node:fs.
    define: {
      'globalThis.process': 'undefined',
      require: 'undefined',
      __dirname: '""',
      __filename: 'undefined',
    },
    banner: { js: '/*! Draco, Copyright 2017 The Draco Authors, Apache License 2.0 */' },
  }).then(({ outputFiles }) => outputFiles[0].text);
  return source;
}

/** @type {import('esbuild').Plugin} */
export const dracoForEsbuild = {
  name: DRACO,
  setup(plugin) {
    plugin.onResolve({ filter: /^draco3dgltf$/ }, () => ({ path: DRACO, namespace: 'wrapped' }));
    plugin.onLoad({ filter: /./, namespace: 'wrapped' }, async () => ({ contents: await dracoSource() }));
  },
};

/** @type {import('vite').Plugin} */
export const dracoForVite = {
  name: DRACO,
  enforce: 'pre',
  resolveId: (id) => (id === DRACO ? `\0${DRACO}` : null),
  load: (id) => (id === `\0${DRACO}` ? dracoSource() : null),
};
