import { readFile } from 'node:fs/promises';

/**
 * Takes the comments and spare spaces out of GLSL. Every line stays where it was, so errors still name it.
 * @param {string} source
 * @returns {string}
 */
function compactGlsl(source) {
  const compact = (/** @type {string} */ line) =>
    // A space in a directive can matter, and so can one between two signs.
    line.startsWith('#')
      ? line
      : line.replace(/ ?([,;(){}[\]=*/<>?:&|!]) ?/g, '$1').replace(/(?<=[\w)\]]) ([-+]) (?=[\w(])/g, '$1');
  return source
    .split('\n')
    .map((line) => compact(line.replace(/\/\/.*/, '').trim()))
    .join('\n');
}

/** @type {import('esbuild').Plugin} */
export const compactShaders = {
  name: 'compact-shaders',
  setup(plugin) {
    plugin.onLoad({ filter: /\.glsl$/ }, async ({ path }) => ({
      contents: compactGlsl(await readFile(path, 'utf8')),
      loader: 'text',
    }));
  },
};
