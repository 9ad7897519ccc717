import { wrappedForEsbuild } from './wrapped.mjs';
import { mtlReader } from './paths.mjs';
import { workerScriptsForEsbuild } from './worker-scripts.mjs';

/**
 * The esbuild options under which the engine's source compiles.
 * @satisfies {import('esbuild').BuildOptions}
 */
export const sourceOptions = {
  bundle: true,
  format: /** @type {const} */ ('esm'),
  target: 'es2022',
  loader: { '.glsl': /** @type {const} */ ('text') },
  alias: { 'webgl-obj-loader': mtlReader },
  plugins: [wrappedForEsbuild, workerScriptsForEsbuild],
};
