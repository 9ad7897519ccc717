// The build for a plain <script type="module">: the engine with its dependencies inside, and their notices.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { sourceOptions } from './bundling.mjs';
import { WRAPPED, WRAPPED_LICENCE } from './wrapped.mjs';
import { compactShaders } from './glsl.mjs';
import { engineEntry, root } from './paths.mjs';

/**
 * Bundles entry points, minified and with the lazy decoders in chunks of their own, and writes NOTICES.txt beside them.
 * @param {import('esbuild').BuildOptions & { outdir: string }} options
 * @returns {Promise<void>}
 */
export async function bundleWithNotices(options) {
  const { metafile } = await build({
    ...sourceOptions,
    alias: { ...sourceOptions.alias, 'scengine-ts': engineEntry },
    absWorkingDir: root,
    minify: true,
    splitting: true,
    sourcemap: true,
    chunkNames: 'chunks/[name]-[hash]',
    banner: { js: '/*! scengine-ts, MIT licence. NOTICES.txt has the licences of what is bundled. */' },
    ...options,
    metafile: true,
  });
  const packages = Object.keys(metafile.inputs).flatMap(
    (path) => /(?:node_modules\/|^wrapped:)((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? [],
  );
  const notices = [...new Set(packages)].sort().map((name) => `${name}\n\n${licenceOf(name)}`);
  const own = `scengine-ts\n\n${readFileSync(join(root, 'LICENSE'), 'utf8')}`;
  writeFileSync(join(options.outdir, 'NOTICES.txt'), [own, ...notices].join(`\n${'-'.repeat(80)}\n\n`));
}

/**
 * @param {string} outdir
 * @returns {Promise<void>}
 */
export function buildForBrowsers(outdir) {
  return bundleWithNotices({
    entryPoints: { scengine: engineEntry },
    outdir,
    plugins: [...sourceOptions.plugins, compactShaders],
  });
}

/**
 * @param {string} name
 * @returns {string}
 */
function licenceOf(name) {
  if (WRAPPED.includes(name)) return readFileSync(WRAPPED_LICENCE, 'utf8');
  const folder = join(root, 'node_modules', name);
  const file = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  if (!file) throw new Error(`${name} is bundled, but has no licence file to pass on.`);
  return readFileSync(join(folder, file), 'utf8');
}
