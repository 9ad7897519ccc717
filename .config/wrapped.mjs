// Draco's decoder and Basis Universal's transcoder are CommonJS that reads its WebAssembly from the disk. The engine's bare
// import of each is given one plain module in its place, which has the WebAssembly inside and so runs anywhere with no set-up.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { withoutEval } from './embind.mjs';
import { root } from './paths.mjs';

/** By the name that the engine imports. Each module exports one function, which makes an instance. */
const LIBRARIES = {
  draco3dgltf: {
    folder: 'draco3dgltf',
    script: 'draco_decoder_gltf_nodejs.js',
    wasm: 'draco_decoder_gltf.wasm',
    factory: 'createDecoderModule',
    notice: 'Draco, Copyright 2017 The Draco Authors, Apache License 2.0',
    /** @param {string} script */
    edit: (script) => script,
  },
  // Binomial publishes no package of its own, and three.js has its build.
  basis_universal: {
    folder: 'three/examples/jsm/libs/basis',
    script: 'basis_transcoder.js',
    wasm: 'basis_transcoder.wasm',
    factory: 'createTranscoderModule',
    notice: 'Basis Universal, Copyright Binomial LLC, Apache License 2.0. Modified to need no eval.',
    edit: withoutEval,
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
  const { folder, script, wasm, factory, notice, edit } =
    LIBRARIES[/** @type {keyof typeof LIBRARIES} */ (name)];
  const resolveDir = join(root, 'node_modules', folder);
  const contents = `
    import create from 'script';
    import bytes from './${wasm}';

    let compiled;

    export async function ${factory}() {
      const module = await (compiled ??= WebAssembly.compile(bytes));
      return new Promise((resolve, reject) => {
        const instantiateWasm = (imports, done) => WebAssembly.instantiate(module, imports).then(done).catch(reject);
        create({ instantiateWasm }).then(resolve, reject);
      });
    }`;
  /** @type {import('esbuild').Plugin} */
  const editedScript = {
    name: 'edited-script',
    setup(plugin) {
      plugin.onResolve({ filter: /^script$/ }, () => ({ path: script, namespace: 'edited' }));
      plugin.onLoad({ filter: /./, namespace: 'edited' }, () => ({
        contents: edit(readFileSync(join(resolveDir, script), 'utf8')),
      }));
    },
  };
  return (sources[name] ??= build({
    stdin: { contents, resolveDir },
    bundle: true,
    format: 'esm',
    target: 'es2022',
    minify: true,
    write: false,
    loader: { '.wasm': 'binary' },
    plugins: [editedScript],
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
