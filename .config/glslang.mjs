import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Gives the reference compiler every `.vert` and `.frag` file of a folder, and returns how many there are.
 * @param {string} folder
 * @returns {Promise<number>}
 */
export async function validateShaders(folder) {
  const files = readdirSync(folder);
  if (files.length === 0) return 0;
  for (const file of files.filter((name) => name.endsWith('.vert'))) replaceDrawId(join(folder, file));
  return new Promise((resolve, reject) => {
    execFile('glslangValidator', files, { cwd: folder, maxBuffer: Infinity }, (error, stdout) => {
      if (!error) return resolve(files.length);
      const missing = 'glslangValidator is not installed. It comes with the package glslang-tools.';
      const refused = `glslangValidator refuses shaders in ${folder}:\n${stdout}`;
      reject(new Error(error.code === 'ENOENT' ? missing : refused));
    });
  });
}

/**
 * glslang does not know WebGL's multi-draw extension, so another integer input stands in for its one name.
 * @param {string} path
 * @returns {void}
 */
function replaceDrawId(path) {
  const source = readFileSync(path, 'utf8').replace(/#extension GL_ANGLE_multi_draw.*/g, '');
  writeFileSync(path, source.replaceAll('gl_DrawID', 'gl_VertexID'));
}
