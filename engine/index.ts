export { linearColor, type Color, type ColorInput } from './core/color.js';
export { EngineError, LoadError, ShaderError, type ErrorCode } from './core/errors.js';

export { CubeFramebuffer, Framebuffer, Texture } from './features/textures/public-classes.js';
export { Geometry } from './features/skinning/public-classes.js';
export type { CubeFramebufferOptions, FramebufferOptions } from './resources/framebuffer.js';
export type { GeometryAttribute, GeometryMode, GeometryOptions, MorphTarget } from './resources/geometry.js';
export type { MapName, MapTransform, MapTransforms } from './resources/map-transforms.js';
export { Material, type Blend, type MaterialOptions } from './resources/material.js';
export type { RenderedImage } from './resources/rendered-image.js';
export * from './resources/shapes/index.js';
export type { MaterialExtensionOptions } from './features/lighting/material-extensions.js';
export { ShadowMaterial } from './features/lighting/shadow-material.js';
export { StandardMaterial, type StandardMaterialOptions } from './features/lighting/standard-material.js';
export type {
  ImageSource,
  PixelData,
  TextureFilter,
  TextureOptions,
  TextureSource,
  TextureWrap,
} from './resources/texture.js';
export { UnlitMaterial } from './resources/unlit-material.js';

export {
  Camera,
  OrthographicCamera,
  PerspectiveCamera,
  type OrthographicCameraOptions,
  type PerspectiveCameraOptions,
} from './scene/camera.js';
export { DirectionalLight, type DirectionalLightOptions } from './features/suns/directional-light.js';
export type { Fog, FogOptions } from './scene/fog.js';
export {
  Lamp,
  PointLight,
  SpotLight,
  type LampOptions,
  type SpotLightOptions,
} from './features/lamps/lamp.js';
export { Light, type LightOptions } from './features/lighting/light.js';
export { LOD, type LODLevel, type LODOptions } from './features/lod/lod.js';
export { Mesh, type FaceOrder, type MeshOptions } from './scene/mesh.js';
export { Node, type NodeOptions } from './scene/node.js';
export type { Hit, QueryOptions } from './scene/queries.js';
export { Scene, type OctreeCell, type SceneOptions, type Sky } from './scene/scene.js';
export { Skin, type SkinOptions } from './scene/skin.js';
export { Sprite, type SpriteOptions } from './scene/sprite.js';
export type { OutArray, Transformable } from './scene/transformable.js';
export { getWorldBounds, type WorldBounds } from './scene/world-bounds.js';

export * from './animation/index.js';

export type { UniformSource } from './shader/uniform-sources.js';
export type { ShaderLibrary } from './shader/shader-library.js';

export { cubeViews, type CubeViewOptions } from './render/view/cube-views.js';
export type {
  DrawMeshesOptions,
  Effect,
  EffectContext,
  EffectHistory,
  EffectImage,
  EffectStage,
  ViewMatrices,
} from './render/view/effect.js';
export type { EngineEvents } from './render/frames/engine-events.js';
export type { FrameInfo } from './render/frames/frame-clock.js';
export type { FrameStats } from './render/frames/frame-stats.js';
export type { MemoryKind } from './gpu/device.js';
export type { Pixels } from './gpu/read-back.js';
export type { RenderState } from './render/view/render-state.js';
export type { SceneManager } from './render/view/scene-manager.js';
export { View, type ToneMapping, type ViewOptions } from './render/view/view.js';

export { bloom, type Bloom, type BloomOptions } from './features/bloom/bloom.js';
export { ssao, type Ssao, type SsaoOptions } from './features/ssao/ssao.js';
export type { BuiltInEffect } from './render/view/built-in-effect.js';
export {
  indirectLight,
  type IndirectLight,
  type IndirectLightOptions,
} from './features/indirect/indirect-light.js';
export {
  screenReflections,
  type ScreenReflections,
  type ScreenReflectionsOptions,
} from './features/reflections/screen-reflections.js';
export {
  volumetricFog,
  type VolumetricFog,
  type VolumetricFogOptions,
} from './features/air/volumetric-fog.js';
export { softShadows, type SoftShadows, type SoftShadowsOptions } from './features/suns/soft-shadows.js';
export { taa, type Taa, type TaaOptions } from './features/taa/taa.js';
export {
  autoExposure,
  type AutoExposure,
  type AutoExposureOptions,
} from './features/exposure/auto-exposure.js';
export { Atmosphere, type AtmosphereOptions } from './features/atmosphere/atmosphere.js';
export * from './features/filters/index.js';

export * from './loaders/index.js';

export {
  BillboardLight,
  type BillboardLightOptions,
  type Plane,
} from './features/billboards/billboard-light.js';
export type { FadingNode, FadingNodeOptions } from './features/particles/fading-node.js';
export type { OverLife } from './features/particles/over-life.js';
export { ParticleEmitter } from './features/particles/particle-emitter.js';
export type { ParticleEmitterOptions, RandomRange } from './features/particles/particle-options.js';
export { exhaust, explosion, smoke, sparks } from './features/particles/particle-presets.js';
export { Trail, type TrailOptions } from './features/particles/trail.js';
export type { UnlitNode, UnlitNodeOptions } from './features/transparency/unlit-node.js';
export { Text, type TextOptions, type TextOutline } from './features/text/text.js';
export { Line, type LineOptions } from './features/lines/line.js';
export { Decal, type DecalOptions } from './features/decals/decal.js';
export { Mirror, type MirrorOptions } from './features/mirrors/mirror.js';
export { ViewTexture, type ViewTextureOptions } from './features/view-textures/view-texture.js';

export * from './tools/index.js';

export { Engine, type EngineOptions } from './engine.js';
export type { UserData } from './core/user-data.js';
export type { CompressedImage } from './resources/compressed-image.js';
