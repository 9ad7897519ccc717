import type { Collector } from '../../gpu/cache.js';
import type { Encoder, RenderPass } from '../../gpu/encoder.js';
import type { Format } from '../../gpu/formats.js';
import type { Pixels } from '../../gpu/read-back.js';
import type { GpuImage } from '../../gpu/texture.js';
import type { ImageHandle } from '../../graph/frame-graph.js';
import type { Framebuffer } from '../../resources/framebuffer.js';
import type { Geometry } from '../../resources/geometry.js';
import type { Texture } from '../../resources/texture.js';
import type { SceneStore } from '../../scene/scene-store.js';
import type { ShaderHost } from '../../shader/shader.js';
import type { UniformSources } from '../../shader/uniform-sources.js';
import type { DrawGroup } from '../draw/draw-group.js';
import type { Fullscreen } from '../draw/fullscreen.js';
import type { GpuScene } from '../draw/gpu-scene.js';
import type { MeshPass, MeshShaders } from '../draw/mesh-shaders.js';
import type { TextureLayers, TextureSet } from '../draw/texture-inputs.js';
import type { Composition } from '../frames/composition.js';
import type { FrameInfo } from '../frames/frame-clock.js';
import type { FrameCounters } from '../frames/frame-stats.js';
import type { GeometryTable } from '../gpu-scene/gpu-geometry.js';
import type { Selection } from '../visibility/selection.js';
import type { ViewPlan } from './view-plan.js';
import type { View } from './view.js';

/** What a feature's constructor is given. The engine makes a new set after each context loss. */
export interface RenderServices extends ShaderHost {
  readonly encoder: Encoder;
  readonly collector: Collector;
  readonly fullscreen: Fullscreen;
  readonly meshShaders: MeshShaders;
  readonly uniforms: UniformSources;
  readonly frame: FrameInfo;
  readonly counters: FrameCounters;
  readonly composition: Composition;
  /** `isDense` on a phone, unless the user has chosen the canvas's pixels. */
  readonly screen: { readonly isDense: boolean; readonly pixelsPerCssPixel: number };
  /** Use it only where a texture or framebuffer exists. Otherwise the feature that provides it may not be bundled. */
  readonly textures: TextureProvider;
  /** This engine's one instance of a class, such as another feature, made when it is first asked for. */
  feature<T extends object>(Type: FeatureClass<T>): T;
}

/**
 * A part of the renderer that brings its own nodes, passes, bindings and shader chunks. Every member is optional.
 * An engine makes each registered feature whether or not a scene uses it, so a constructor should allocate next to nothing.
 */
export interface Feature {
  /** Advances time-driven state to this frame, before the scene is extracted. `prepare` does not call it. */
  advance?(store: SceneStore): void;
  /** Copies to the GPU what every mesh pass needs of a scene that has been refreshed, and adds it to `scene.bindings`. */
  extract?(store: SceneStore, scene: GpuScene): void;
  /** Gives those of a view's opaque meshes that are worth drawing, or `null` for all. */
  cull?(view: ViewPlan): Selection | null;
  /** Adds its bindings and passes to a view. The passes that it adds directly run before the scene is drawn. */
  plan?(view: ViewPlan): void;
  /** For `prepare`: work that goes on while the programs compile. */
  prepare?(view: View): Promise<unknown>;
  /** For `prepare`: work on the GPU that goes on once all else is ready. It must stop when `isCurrent` says that the context has gone. */
  settle?(view: View, isCurrent: () => boolean): Promise<void>;
  /** For `prepare`: names the programs and draws that later frames may need, beyond those of the present plan. */
  warmUp?(warmUp: WarmUp): void;
  /**
   * Keeps alive its cache entries for whatever a drawn scene holds, visible or not. `groups` are the draw
   * groups of the scene's materials.
   */
  keepHeld?(store: SceneStore, groups: Iterable<DrawGroup>): void;
  /** Roughly, the GPU memory that {@link keepHeld} keeps for a scene. */
  bytesHeld?(store: SceneStore): number;
  /** The extra tables that it uploads with a geometry, such as morph targets. */
  geometryTables?(geometry: Geometry): GeometryTable[];
  /** Set by the one feature that knows textures and framebuffers. Without that feature there are none. */
  readonly textures?: TextureProvider;
}

export interface TextureProvider {
  readonly layers: TextureLayers;
  /** Uploads one layer of the set's pages, and returns whether there was any left to upload. */
  uploadLayer(set: TextureSet): boolean;
  /**
   * If the texture shows a nested view, plans that view. Returns the image if it is specific to `view`, as a
   * mirror's is.
   */
  planPicture(texture: Texture, view: ViewPlan): ImageHandle | null;
  /** If the texture shows a nested view, a view with which `prepare` can warm that up. */
  viewToPrepare(texture: Texture, outer: View): View | null;
  /** Uploads what has changed, and fills the set's bindings. It may draw, so no pass may be open. */
  bind(set: TextureSet, view?: ViewPlan): void;
  /** Rises whenever sampling the texture may give something new. */
  versionOf(texture: Texture): number;
  /** The image that a view draws into for a framebuffer, or for all the faces of its cube. */
  imageOf(framebuffer: Framebuffer): GpuImage;
  /** Counts as a use of the texture, if it is on the GPU. */
  keepTexture(texture: Texture): void;
  markDrawn(framebuffer: Framebuffer): void;
  read(framebuffer: Framebuffer): Promise<Pixels>;
}

/** The attachments that a pipeline draws into. */
export interface TargetFormats {
  readonly color: readonly Format[];
  readonly hasDepth: boolean;
  readonly samples?: number;
}

/** Drivers finish compiling at a pipeline's first draw, so `prepare` makes warm-up draws into images of one pixel. */
export interface WarmUp {
  readonly store: SceneStore;
  /** The formats that the view draws its scene into. */
  readonly sceneFormats: TargetFormats;
  /** Compiles the scene's materials for a mesh pass and, given `formats`, draws each with its geometries' layouts. */
  meshes(meshPass: MeshPass, formats?: TargetFormats): void;
  /** Compiles a `pixel` function for `addFullscreen`. */
  fullscreen(source: string): void;
  /** Calls `draw` once all programs have compiled, in a pass in which every binding is blank. */
  draw(formats: TargetFormats, draw: (pass: RenderPass) => void): void;
}

export type FeatureClass<T extends object = Feature> = new (services: RenderServices) => T;

/**
 * Features plan a view, and their steps run, from the lowest order to the highest. Any number will do. Nested views
 * are planned `early`, since they may draw into the shadow maps that the view then fills for itself. Effects and tone
 * mapping are `last`.
 */
export const ORDER = { early: -100, normal: 0, late: 100, last: Infinity } as const;

/** Sorted by order. Registering replaces the list. */
export let registeredFeatures: readonly { readonly Type: FeatureClass; readonly order: number }[] = [];

/**
 * Adds a feature to every engine. Call it at the top level of the module that defines the feature's public class or
 * function: a bundler keeps that module only if the program uses it.
 */
export function registerFeature(Type: FeatureClass, order: number = ORDER.normal): void {
  if (registeredFeatures.some((feature) => feature.Type === Type)) return;
  registeredFeatures = [...registeredFeatures, { Type, order }].sort((a, b) => a.order - b.order);
}
