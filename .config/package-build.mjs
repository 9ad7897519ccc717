// Builds the published package. Each source file becomes one module, so that `sideEffects: false` lets any
// bundler drop whole files, GLSL included, without having to prove that their contents are pure.
import { spawnSync } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { build } from 'esbuild';
import ts from 'typescript';
import { sourceOptions } from './bundling.mjs';
import { WRAPPED, WRAPPED_LICENCE, wrappedSource } from './wrapped.mjs';
import { listFiles } from './files.mjs';
import { compactShaders } from './glsl.mjs';
import { mtlReader, root } from './paths.mjs';
import { plainPrivateNames } from './private-names.mjs';
import { WORKER_SCRIPT, workerScriptModule } from './worker-scripts.mjs';

const MTL_READER_OUTPUT = 'vendor/webgl-obj-loader';

/**
 * Leaves every import as an import, pointed at the module that its file becomes.
 * @type {import('esbuild').Plugin}
 */
const keepImports = {
  name: 'keep-imports',
  setup(plugin) {
    plugin.onResolve({ filter: /./ }, ({ kind, path, importer }) => {
      if (kind === 'entry-point') return null;
      if (path === 'webgl-obj-loader' || WRAPPED.includes(path)) {
        const vendored = relative(dirname(importer), join(root, 'vendor', `${path}.js`));
        return { path: vendored.replaceAll(sep, '/'), external: true };
      }
      if (WORKER_SCRIPT.test(path))
        return { path: path.replace(WORKER_SCRIPT, '.script.js'), external: true };
      // Taken in, so that their members become literals. Read from an object, they cost hot loops a third more.
      if (path.endsWith('.enums.js')) return null;
      return { path: path.endsWith('.glsl') ? `${path}.js` : path, external: true };
    });
  },
};

/**
 * Writes the JavaScript modules and their source maps. The entry is `engine/index.js`.
 * @param {string} outdir
 * @returns {Promise<void>}
 */
export async function buildModules(outdir) {
  const sources = ['engine', 'shaders']
    .flatMap((folder) => listFiles(join(root, folder)).map((path) => `${folder}/${path}`))
    .filter((path) => /(?<!\.d|\.enums)\.ts$|\.glsl$/.test(path))
    .map((path) => ({ in: join(root, path), out: path.replace(/\.ts$/, '') }));
  const options = { ...sourceOptions, absWorkingDir: root, outdir, sourcemap: true };
  const scripts = sources.filter(({ in: path }) => path.endsWith('.ts'));
  await build({
    ...options,
    entryPoints: sources,
    plugins: [keepImports, compactShaders, plainPrivateNames(scripts.map((script) => script.in))],
  });
  // Debuggers should show the source as it was written.
  for (const { in: path, out } of scripts) {
    const file = join(outdir, `${out}.js.map`);
    const map = JSON.parse(readFileSync(file, 'utf8'));
    if (map.sources.length > 0) map.sourcesContent[map.sources.length - 1] = readFileSync(path, 'utf8');
    writeFileSync(file, JSON.stringify(map));
  }
  for (const job of sources.filter(({ out }) => out.endsWith('.job'))) {
    writeFileSync(join(outdir, `${job.out}.script.js`), await workerScriptModule(job.in));
  }

  await build({
    ...options,
    entryPoints: [{ in: mtlReader, out: MTL_READER_OUTPUT }],
    banner: { js: '/*! webgl-obj-loader, Copyright (c) 2013 Aaron Boman and aaronboman.com, MIT licence */' },
  });
  copyFileSync(join(dirname(mtlReader), '..', 'LICENSE.md'), join(outdir, `${MTL_READER_OUTPUT}.LICENSE.md`));

  for (const name of WRAPPED) {
    writeFileSync(join(outdir, 'vendor', `${name}.js`), await wrappedSource(name));
    copyFileSync(WRAPPED_LICENCE, join(outdir, 'vendor', `${name}.LICENSE.txt`));
  }
}

/**
 * Type-checks the engine and writes its declarations beside the modules.
 * @param {string} outdir
 * @returns {void}
 */
export function buildDeclarations(outdir) {
  const tsc = join(root, 'node_modules', 'typescript', 'bin', 'tsc');
  const args = [tsc, '--project', join(root, '.config', 'tsconfig.build.json'), '--outDir', outdir];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8' });
  if (status !== 0) throw new Error(`The engine does not type-check:\n${stdout}${stderr}`);
  for (const path of listFiles(outdir).filter((path) => path.endsWith('.d.ts'))) {
    writeFileSync(join(outdir, path), withPlainParameters(readFileSync(join(outdir, path), 'utf8')));
  }
}

/**
 * Gives each destructured parameter a plain name. A pattern may name internal members, which the declarations
 * leave out, and TypeScript 7 reports that.
 * @param {string} declarations
 * @returns {string}
 */
function withPlainParameters(declarations) {
  const file = ts.createSourceFile('a.d.ts', declarations, ts.ScriptTarget.Latest, true);
  let result = '';
  let copiedTo = 0;
  /** @param {ts.Node} node */
  const visit = (node) => {
    if (ts.isParameter(node) && ts.isObjectBindingPattern(node.name)) {
      const isOptions = /Options\b/.test(node.type?.getText() ?? '');
      const name = isOptions ? 'options' : `argument${node.parent.parameters.indexOf(node) + 1}`;
      result += declarations.slice(copiedTo, node.name.getStart()) + name;
      copiedTo = node.name.end;
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  return result + declarations.slice(copiedTo);
}
