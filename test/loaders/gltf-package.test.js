// The decoders, as a user's bundler meets them in the built package.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { buildModules } from '../../.config/package-build.mjs';
import { root } from '../../.config/paths.mjs';
import { scratchFolder } from '../tooling/scratch.js';

const manifest = readFileSync(join(root, 'package.json'), 'utf8');
const consumer = scratchFolder({ 'node_modules/scengine-ts/package.json': manifest });
const dist = join(consumer.path, 'node_modules', 'scengine-ts', 'dist');

beforeAll(async () => {
  for (const name of Object.keys(JSON.parse(manifest).dependencies)) {
    symlinkSync(join(root, 'node_modules', name), join(consumer.path, 'node_modules', name), 'junction');
  }
  await buildModules(dist);
});
afterAll(consumer.remove);

test('a bundle for browsers needs no settings, and has each decoder in a chunk of its own', async () => {
  const { metafile } = await build({
    stdin: { contents: "export { loadGLTF } from 'scengine-ts';", resolveDir: consumer.path },
    bundle: true,
    splitting: true,
    format: 'esm',
    outdir: consumer.path,
    write: false,
    metafile: true,
  });
  const { imports } = Object.values(metafile.outputs).find(({ exports }) => exports.includes('loadGLTF'));
  const lazy = imports
    .filter(({ kind }) => kind === 'dynamic-import')
    .map(({ path }) => /([^/]+)-\w+\.js$/.exec(path)[1]);
  expect(lazy.sort()).toEqual([
    'basis_universal_wasm',
    'decode-pixels.job.script',
    'draco.job.script',
    'draco3dgltf',
    'meshopt_decoder',
    'meshopt_tangents',
    'tangents.job.script',
    'transcode-basis.job',
    'transcode-basis.job.script',
  ]);
});

test('Draco starts in Node with no other file, and comes with its licence', () => {
  const script = consumer.write(
    'main.mjs',
    `const { createDecoderModule } = await import('./node_modules/scengine-ts/dist/vendor/draco3dgltf.js');
    console.log(new (await createDecoderModule()).Mesh().num_faces());`,
  );
  expect(spawnSync(process.execPath, [script], { encoding: 'utf8' })).toMatchObject({
    stdout: '0\n',
    stderr: '',
  });
  expect(existsSync(join(dist, 'vendor', 'draco3dgltf.LICENSE.txt'))).toBe(true);
});
