import { wrappedForVite } from './wrapped.mjs';
import { engineEntry, mtlReader } from './paths.mjs';
import { workerScriptsForVite } from './worker-scripts.mjs';

/** @type {import('vite').Plugin} */
const glslAsText = {
  name: 'glsl-as-text',
  transform(source, id) {
    return id.endsWith('.glsl') ? { code: `export default ${JSON.stringify(source)};`, map: null } : null;
  },
};

/**
 * The Vite options under which the engine's source runs, in the gallery and in the tests.
 * @satisfies {import('vite').UserConfig}
 */
export const sourceConfig = {
  plugins: [glslAsText, wrappedForVite, workerScriptsForVite],
  resolve: { alias: { 'scengine-ts': engineEntry, 'webgl-obj-loader': mtlReader } },
};
