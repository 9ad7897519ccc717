import { build } from 'esbuild';
import { engineEntry, root } from '../../../.config/paths.mjs';

/**
 * All that some files export, bundled as the game is. The test runner turns each use of an import into a getter,
 * which makes whole races about three times slower.
 */
export async function importBundled(...files) {
  const { outputFiles } = await build({
    stdin: { contents: files.map((file) => `export * from './${file}';`).join('\n'), resolveDir: root },
    alias: { 'scengine-ts': engineEntry },
    loader: { '.glsl': 'text' },
    external: ['draco3dgltf*', 'basis_universal*'],
    footer: { js: '//# sourceURL=racer-bundle.js' },
    bundle: true,
    format: 'esm',
    write: false,
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`);
}
