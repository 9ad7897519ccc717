export type { Color, ColorInput } from './core/color.js';
export { EngineError, LoadError, ShaderError, type ErrorCode } from './core/errors.js';

export {
  CubeFramebuffer,
  Framebuffer,
  type CubeFramebufferOptions,
  type FramebufferOptions,
} from './resources/framebuffer.js';
export {
  Geometry,
  type GeometryAttribute,
  type GeometryMode,
  type GeometryOptions,
} from './resources/geometry.js';
export { Material, type Blend, type MaterialOptions } from './resources/material.js';
export type { RenderedImage } from './resources/rendered-image.js';
export { StandardMaterial, type StandardMaterialOptions } from './resources/standard-material.js';
export {
  Texture,
  type PixelData,
  type TextureFilter,
  type TextureOptions,
  type TextureSource,
  type TextureWrap,
} from './resources/texture.js';
export { UnlitMaterial } from './resources/unlit-material.js';

export {
  Camera,
  OrthographicCamera,
  PerspectiveCamera,
  type OrthographicCameraOptions,
  type PerspectiveCameraOptions,
} from './scene/camera.js';
export { DirectionalLight, type DirectionalLightOptions } from './scene/directional-light.js';
export type { Fog, FogOptions } from './scene/fog.js';
export { Light, type LightOptions } from './scene/light.js';
export { Mesh, type FaceOrder, type MeshOptions } from './scene/mesh.js';
export { Node, type NodeOptions } from './scene/node.js';
export type { Hit, QueryOptions } from './scene/queries.js';
export { Scene, type OctreeCell, type SceneOptions } from './scene/scene.js';
export type { OutArray, Transformable } from './scene/transformable.js';
