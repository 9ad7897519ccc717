import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';

/**
 * Gives the reference compiler every `.vert` and `.frag` file of a folder, and returns how many there are.
 * @param {string} folder
 * @returns {Promise<number>}
 */
export async function validateShaders(folder) {
  const files = readdirSync(folder);
  if (files.length === 0) return 0;
  return new Promise((resolve, reject) => {
    execFile('glslangValidator', files, { cwd: folder, maxBuffer: Infinity }, (error, stdout) => {
      if (!error) return resolve(files.length);
      const missing = 'glslangValidator is not installed. It comes with the package glslang-tools.';
      const refused = `glslangValidator refuses shaders in ${folder}:\n${stdout}`;
      reject(new Error(error.code === 'ENOENT' ? missing : refused));
    });
  });
}
