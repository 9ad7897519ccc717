import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The repository's top folder. */
export const root = fileURLToPath(new URL('..', import.meta.url));

/** The engine's list of exports, which `scengine-ts` stands for in demos and tests. */
export const engineEntry = join(root, 'engine', 'index.ts');

/**
 * The MTL reader of webgl-obj-loader, which the bare import is aliased to. The package's own entry calls
 * `eval`, which a content security policy forbids, and has no named exports in Node.
 */
export const mtlReader = join(root, 'node_modules', 'webgl-obj-loader', 'src', 'material.ts');
