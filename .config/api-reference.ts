// What TypeDoc documents. The package exports these four through constants that bring their features, and here they are the classes themselves.
export * from '../engine/index.js';
export { CubeFramebuffer, Framebuffer } from '../engine/resources/framebuffer.js';
export { Geometry } from '../engine/resources/geometry.js';
export { Texture } from '../engine/resources/texture.js';
