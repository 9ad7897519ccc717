export { fetchFromFiles } from './fetch-from-files.js';
export type { LoadOptions, LoadProgress } from './load-options.js';
export { loadTexture, type LoadTextureOptions } from './load-texture.js';
export { Model, type ModelOptions } from './model.js';
export { loadOBJ } from './obj/load-obj.js';
