// What the build puts in the place of draco3dgltf. See draco.mjs.

declare module 'draco3dgltf' {
  export function createDecoderModule(): Promise<import('../engine/loaders/gltf/draco-types.js').Draco>;
}
