// `npm run test:shaders -- [--all]`: gives glslangValidator a seeded sample of the meshes' shaders, or all of them.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { sourceOptions } from '../../../.config/bundling.mjs';
import { runCommand } from '../../../.config/command.mjs';
import { ensureDebianPackages } from '../../../.config/debian.mjs';
import { listFiles } from '../../../.config/files.mjs';
import { validateShaders } from '../../../.config/glslang.mjs';
import { root } from '../../../.config/paths.mjs';
import { seededRandom, shuffled } from '../../support/random.js';

const OUT = join(root, 'out', 'variants');
const SAMPLED_OF_A_STAGE = 1000;
const FILES_A_RUN = 500;

await runCommand(async () => {
  ensureDebianPackages('glslang-tools');
  rmSync(OUT, { recursive: true, force: true });
  const { meshVariants, OMISSIONS } = await loadVariants();
  const variants = meshVariants();
  checkSwitchesAreCovered(variants, OMISSIONS);
  const waiting = process.argv.includes('--all') ? [...variants] : sampleOf(variants);
  const count = waiting.length;
  await Promise.all(Array.from({ length: availableParallelism() }, (_, lane) => drain(waiting, lane)));
  console.log(`glslangValidator accepts ${count} of the ${variants.length} shaders that meshes can have.`);
});

async function loadVariants() {
  const outfile = join(OUT, 'mesh-variants.mjs');
  const entry = join(root, 'test', 'shader', 'variants', 'mesh-variants.js');
  await build({ ...sourceOptions, entryPoints: [entry], outfile, platform: 'node' });
  return import(pathToFileURL(outfile).href);
}

/** A new `#ifdef` in any shader must be among the variants, or be defined by the shaders or the pass. */
function checkSwitchesAreCovered(variants, omissions) {
  const shaders = join(root, 'shaders');
  const texts = listFiles(shaders).map((path) => readFileSync(join(shaders, path), 'utf8'));
  const known = new Set([
    ...omissions,
    'SC_STATIC',
    'SC_MULTI_DRAW',
    'SC_COARSE_SUBPIXELS',
    'SC_LAMP_DEPTH',
    'SC_SLAB',
    'SC_PEEL',
    'SC_DECAL',
    'SC_MOTION',
  ]);
  for (const { defines } of variants) for (const name of defines.match(/SC_\w+/g) ?? []) known.add(name);
  for (const [, name] of texts.join('\n').matchAll(/^#define (\w+)/gm)) known.add(name);
  const tested = texts
    .join('\n')
    .match(/^#(if|elif).*/gm)
    .join()
    .match(/SC_\w+/g);
  const missed = tested.filter((name) => !known.has(name));
  if (missed.length > 0) throw new Error(`No variant defines ${missed}. Add that to mesh-variants.js.`);
}

function sampleOf(variants) {
  const mixed = shuffled(variants, seededRandom(1));
  return ['vert', 'frag'].flatMap((stage) =>
    mixed.filter(({ extension }) => extension === stage).slice(0, SAMPLED_OF_A_STAGE),
  );
}

async function drain(waiting, lane) {
  const folder = join(OUT, `${lane}`);
  while (waiting.length > 0) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
    waiting.splice(-FILES_A_RUN).forEach(({ extension, source }, index) => {
      writeFileSync(join(folder, `${index}.${extension}`), source());
    });
    await validateShaders(folder);
  }
}
