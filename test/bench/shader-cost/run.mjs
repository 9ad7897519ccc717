// What the lit program compiles to for an AMD Navi 21, beside three.js's. Mesa's driver for it needs no GPU.
// Run it with `node test/bench/shader-cost/run.mjs`. Instructions include branches that are not taken.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { launchBrowser } from '../../../.config/browser.mjs';
import { sourceOptions } from '../../../.config/bundling.mjs';
import { ensureDebianPackages } from '../../../.config/debian.mjs';
import { DEVICES } from '../../../.config/devices.mjs';
import { DRIVERS } from '../../../.config/drivers.mjs';
import { ensurePackages } from '../../../.config/packages.mjs';
import { root } from '../../../.config/paths.mjs';

const VULKAN_DRIVERS = '/usr/share/vulkan/icd.d';
const here = fileURLToPath(new URL('.', import.meta.url));
const cwd = join(root, 'out', 'shader-cost');

ensurePackages(join(here, '..'));
ensureDebianPackages('gcc', 'libvulkan-dev', 'mesa-vulkan-drivers', ...DEVICES.mesa);
mkdirSync(cwd, { recursive: true });
const radeon = readdirSync(VULKAN_DRIVERS).find((name) => name.startsWith('radeon'));
const env = { ...process.env, RADV_FORCE_FAMILY: 'navi21', VK_ICD_FILENAMES: join(VULKAN_DRIVERS, radeon) };
const run = (command, ...args) => execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

/** `average` is reserved in the later version of the language. */
const forVulkan = (source) =>
  source
    .replace('#version 300 es', '#version 310 es')
    // ANGLE makes gl_DrawID a uniform. An input that the compiler cannot foresee stands in for it.
    .replace(/#extension GL_ANGLE_multi_draw.*/, '')
    .replaceAll('gl_DrawID', 'scBatch.z')
    .replace(/\baverage\(/g, 'average_(');

function costOf({ vertex, fragment }) {
  writeFileSync(join(cwd, 'lit.vert'), forVulkan(vertex));
  writeFileSync(join(cwd, 'lit.frag'), forVulkan(fragment));
  run('glslangValidator', '-V', '-R', '--aml', '--amb', '-l', 'lit.vert', 'lit.frag');
  const lines = run('./stats', 'vert.spv', 'frag.spv').trim().split('\n');
  const stats = Object.fromEntries(lines.map((line) => line.split('=')));
  return {
    fragmentInstructions: Number(stats['fragment Instructions']),
    fragmentRegisters: Number(stats['fragment VGPRs']),
    vertexInstructions: Number(stats['vertex Instructions']),
  };
}

run('gcc', '-o', 'stats', join(here, 'stats.c'), '-lvulkan');
const { outputFiles } = await build({
  ...sourceOptions,
  entryPoints: [join(here, 'page.mjs')],
  alias: { ...sourceOptions.alias, 'scengine-ts': join(root, 'engine', 'index.ts') },
  format: 'iife',
  write: false,
  logLevel: 'error',
});

const browser = await launchBrowser(DRIVERS.mesa);
try {
  const rows = [];
  for (const lamps of [0, 8]) {
    for (const engine of ['three', 'scengine']) {
      const page = await browser.newPage();
      await page.addScriptTag({ content: outputFiles[0].text });
      const programs = await page.evaluate((args) => globalThis.programsOf(...args), [engine, lamps]);
      const [dearest] = programs.map(costOf).sort((a, b) => b.fragmentInstructions - a.fragmentInstructions);
      rows.push({ engine, lamps, ...dearest });
      await page.close();
    }
  }
  console.table(rows);
} finally {
  await browser.close();
}
