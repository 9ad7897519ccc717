// Writes the gallery's models and textures into demos/art/: `node demos/art/generator/make.mjs`.
import { writeFileSync } from 'node:fs';
import { islandFiles } from './island.mjs';
import { loungeFile } from './lounge.mjs';
import { racerFiles } from './racer.mjs';
import { reliefFiles } from './relief.mjs';
import { robotFile } from './robot.mjs';
import { roseWindow } from './rose-window.mjs';

const files = {
  ...racerFiles(),
  ...reliefFiles(),
  ...islandFiles(),
  'rose-window.png': roseWindow(),
  'lounge.glb': await loungeFile(),
  'robot.glb': await robotFile(),
};
for (const [name, content] of Object.entries(files)) {
  writeFileSync(new URL(`../${name}`, import.meta.url), content);
  console.log(`${name}: ${Math.round(content.length / 1000)} kB`);
}
