// `import('./a.job.js?worker-script')` gives the whole text of a worker that runs the job. A worker that is made from text
// needs no file of its own, and so works under any bundler and from any origin.
import { dirname, join, relative, resolve } from 'node:path';
import { build } from 'esbuild';
import { wrappedForEsbuild } from './wrapped.mjs';
import { root } from './paths.mjs';

export const WORKER_SCRIPT = /\.js\?worker-script$/;
const VITE_PREFIX = '\0worker-script:';
const MESHOPTIMIZER_NOTICE = '/*! meshoptimizer, Copyright (c) Arseny Kapoulkine, MIT licence */\n';

/**
 * @param {string} job The path of a `.job.ts` file.
 * @returns {Promise<string>} The JavaScript of a module that exports the worker's text.
 */
export async function workerScriptModule(job) {
  const contents = `import job from ${JSON.stringify(job)}; import { serveJob } from './serve-job.js'; serveJob(job);`;
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: join(root, 'engine', 'core') },
    bundle: true,
    minify: true,
    target: 'es2022',
    write: false,
    metafile: true,
    plugins: [wrappedForEsbuild],
  });
  const hasMeshoptimizer = Object.keys(metafile.inputs).some((path) => path.includes('meshoptimizer'));
  return `${hasMeshoptimizer ? MESHOPTIMIZER_NOTICE : ''}export default ${JSON.stringify(outputFiles[0].text)};`;
}

/**
 * @param {string} specifier
 * @param {string} importer
 * @returns {string}
 */
function jobOf(specifier, importer) {
  return resolve(dirname(importer), specifier.replace(WORKER_SCRIPT, '.ts'));
}

/** @type {import('esbuild').Plugin} */
export const workerScriptsForEsbuild = {
  name: 'worker-scripts',
  setup(plugin) {
    const namespace = 'worker-script';
    plugin.onResolve({ filter: WORKER_SCRIPT }, ({ path, importer }) => ({
      path: relative(root, jobOf(path, importer)),
      namespace,
    }));
    plugin.onLoad({ filter: /./, namespace }, async ({ path }) => ({
      contents: await workerScriptModule(join(root, path)),
    }));
  },
};

/** @type {import('vite').Plugin} */
export const workerScriptsForVite = {
  name: 'worker-scripts',
  enforce: 'pre',
  resolveId: (id, importer) =>
    importer && WORKER_SCRIPT.test(id) ? `${VITE_PREFIX}${jobOf(id, importer)}.js` : null,
  load: (id) =>
    id.startsWith(VITE_PREFIX) ? workerScriptModule(id.slice(VITE_PREFIX.length, -'.js'.length)) : null,
};
