export { decodeTGA } from './decode-tga.js';
export { fetchFromFiles } from './fetch-from-files.js';
export { loadGLTF } from './gltf/load-gltf.js';
export type { TGAImage } from './images/tga/tga.js';
export { loadAll, type LoadAllOptions, type Loaded, type TextureRequest } from './load-all.js';
export type { Decoders, LoadOptions, LoadProgress } from './load-options.js';
export { loadTexture, type LoadTextureOptions } from './load-texture.js';
export { Model, type ModelOptions } from './model.js';
export { loadOBJ } from './obj/load-obj.js';
