import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * The reference compiler does not know ANGLE's extension, so another built-in integer stands in for the draw's number.
 * @param {string} source
 * @returns {string}
 */
function withoutMultiDraw(source) {
  return source.replace(/#extension GL_ANGLE_multi_draw.*/, '').replaceAll('gl_DrawID', 'gl_InstanceID');
}

/**
 * Gives the reference compiler every `.vert` and `.frag` file of a folder, and returns how many there are.
 * @param {string} folder
 * @returns {Promise<number>}
 */
export async function validateShaders(folder) {
  const files = readdirSync(folder);
  if (files.length === 0) return 0;
  for (const path of files.map((file) => join(folder, file)))
    writeFileSync(path, withoutMultiDraw(readFileSync(path, 'utf8')));
  return new Promise((resolve, reject) => {
    execFile('glslangValidator', files, { cwd: folder, maxBuffer: Infinity }, (error, stdout) => {
      if (!error) return resolve(files.length);
      const missing = 'glslangValidator is not installed. It comes with the package glslang-tools.';
      const refused = `glslangValidator refuses shaders in ${folder}:\n${stdout}`;
      reject(new Error(error.code === 'ENOENT' ? missing : refused));
    });
  });
}
