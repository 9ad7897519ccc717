// node test/indirect/truth/trace.mjs [scene …]
// Traces the references with Blender's Cycles. It needs `blender` with numpy, and SCENGINE_ASSETS for the kit's scene.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import scenes from './scenes.js';

const SAMPLES = '1024';
const here = import.meta.dirname;
const kit = `${process.env.SCENGINE_ASSETS}/kits/dungeon`;
const folder = mkdtempSync(join(tmpdir(), 'trace-'));
const file = join(folder, 'scene.json');
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(scenes);

for (const name of names) {
  writeFileSync(file, JSON.stringify(scenes[name]));
  const script = [join(here, 'trace.py'), '--', file, kit, join(here, 'references', `${name}.png`), SAMPLES];
  execFileSync('blender', ['-b', '--factory-startup', '--python-exit-code', '1', '-P', ...script], {
    maxBuffer: 1 << 28,
  });
  console.log(`Traced ${name}.`);
}
rmSync(folder, { recursive: true });
