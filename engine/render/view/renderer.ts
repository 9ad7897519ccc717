import type { Problems } from '../../core/problems.js';
import { Collector, GpuCache } from '../../gpu/cache.js';
import type { Device } from '../../gpu/device.js';
import { Encoder } from '../../gpu/encoder.js';
import { PassTimers } from '../../gpu/pass-timers.js';
import { FrameGraph } from '../../graph/frame-graph.js';
import { ImagePool } from '../../graph/image-pool.js';
import type { SceneStore } from '../../scene/scene-store.js';
import type { Scene } from '../../scene/scene.js';
import type { ShaderLibrary } from '../../shader/shader-library.js';
import type { UniformSources } from '../../shader/uniform-sources.js';
import { LiveInputs } from '../../shader/user-inputs.js';
import type { DrawGroup } from '../draw/draw-group.js';
import { Fullscreen } from '../draw/fullscreen.js';
import { GpuScene } from '../draw/gpu-scene.js';
import { MeshShaders } from '../draw/mesh-shaders.js';
import { SceneMaterials } from '../draw/scene-materials.js';
import { Composition } from '../frames/composition.js';
import type { FrameInfo } from '../frames/frame-clock.js';
import type { FrameCounters } from '../frames/frame-stats.js';
import { GeometryCache } from '../gpu-scene/gpu-geometry.js';
import { SceneTables } from '../gpu-scene/scene-tables.js';
import { createScatterProgram } from '../gpu-scene/slot-table.js';
import { ATTRIBUTES } from '../gpu-scene/vertex-pages.js';
import {
  registeredFeatures,
  type Feature,
  type FeatureClass,
  type RenderServices,
  type TextureProvider,
} from './feature.js';
import { FramePlan, type PlanHost, type PlanOptions } from './frame-plan.js';
import type { SceneManager } from './scene-manager.js';
import { ViewCache } from './view-cache.js';
import type { ViewTimeline } from './view-timeline.js';
import type { View } from './view.js';

/** Scenes that are not being drawn, and that the program still holds, stay on the GPU up to this size in all. */
const IDLE_SCENE_BYTES = 256 * 2 ** 20;
const BYTES_PER_NODE = 96;

/** The parts of an engine that outlive a lost context. */
export interface EngineParts {
  readonly library: ShaderLibrary;
  readonly uniforms: UniformSources;
  readonly problems: Problems;
  readonly sceneManager: SceneManager;
  readonly frame: FrameInfo;
  readonly counters: FrameCounters;
  readonly screen: RenderServices['screen'];
}

/**
 * Owns an engine's GPU objects, as caches keyed by CPU-side resources, and runs the three steps of a frame.
 * After a context loss the engine makes a new one, whose caches refill on demand.
 */
export class Renderer implements PlanHost {
  readonly services: RenderServices;
  readonly sceneManager: SceneManager;
  readonly scenes: GpuCache<SceneStore, GpuScene>;
  readonly viewCache: ViewCache;
  readonly timelines = new WeakMap<View, ViewTimeline[]>();
  readonly images: ImagePool;
  readonly timers: PassTimers;
  readonly #instances = new Map<FeatureClass<object>, object>();
  readonly #heldGroups = new WeakMap<SceneStore, Set<DrawGroup>>();
  #features: Feature[] = [];
  #textures: TextureProvider | undefined;
  /** The plan that is being built. */
  #plan: FramePlan | null = null;
  #isDestroyed = false;

  constructor(device: Device, { sceneManager, ...parts }: EngineParts) {
    const host = { ...parts, device };
    const encoder = new Encoder(device);
    const collector = new Collector();
    const meshShaders = new MeshShaders(host, parts.frame);
    const findTextures = (): TextureProvider =>
      (this.#textures ??= this.features.find(({ textures }) => textures)!.textures!);
    this.services = {
      ...host,
      encoder,
      collector,
      meshShaders,
      fullscreen: new Fullscreen(host),
      composition: new Composition(parts.frame),
      get textures(): TextureProvider {
        return findTextures();
      },
      feature: this.#instanceOf.bind(this),
    };
    this.sceneManager = sceneManager;
    this.timers = new PassTimers(device);
    this.viewCache = new ViewCache(device, collector);
    this.images = new ImagePool(device, collector, parts.frame);
    // Linked now, so that the first frame with many moves does not stall on it.
    const scatterProgram = createScatterProgram(device);
    const geometries = new GeometryCache(device, collector, (geometry) =>
      this.features.flatMap((feature) => feature.geometryTables?.(geometry) ?? []),
    );
    this.scenes = new GpuCache(
      collector,
      () =>
        new GpuScene(new SceneTables(encoder, scatterProgram, geometries), new SceneMaterials(this.services)),
      {
        keepHeld: (store, scene, isIdle): void => this.#keepHeld(store, scene, isIdle),
        reserve: { bytes: IDLE_SCENE_BYTES, sizeOf: (store): number => this.#estimateBytes(store) },
      },
    );
  }

  get features(): readonly Feature[] {
    if (this.#features.length < registeredFeatures.length) {
      this.#features = registeredFeatures.map(({ Type }) => this.#instanceOf(Type));
    }
    return this.#features;
  }

  /** Extracts `scenes`, lets `addViews` plan what to draw, and executes that. */
  render(scenes: readonly Scene[], addViews: (plan: FramePlan) => void): void {
    const { counters, encoder, uniforms, problems, composition } = this.services;
    const build = (plan: FramePlan): void => {
      for (const scene of scenes) plan.extract(scene);
      counters.time('plan');
      addViews(plan);
    };
    const outer = this.#plan;
    if (outer?.isLive) {
      // An effect or a uniform function is rendering. It expects the scene to be drawn as it is now.
      outer.flush();
      addViews(outer);
      outer.flush();
      return;
    }
    counters.time('extract');
    try {
      const options = { inputs: new LiveInputs(uniforms, problems), composition, isLive: true };
      this.plan(options, build, (graph) => graph.execute(encoder, this.timePass));
    } finally {
      this.timers.time(null);
      counters.time(null);
    }
  }

  readonly timePass = (name: string): void => {
    this.services.counters.time(name);
    this.timers.time(name);
  };

  /** Runs what has been planned so far, so that its pixels can be read. */
  flush(): void {
    this.#plan?.flush();
  }

  /**
   * Builds a plan, and hands its graph to `finish`. If `build` throws, `finish` still gets the views planned
   * before that.
   */
  plan(
    options: Omit<PlanOptions, 'graph'>,
    build: (plan: FramePlan) => void,
    finish: (graph: FrameGraph) => void,
  ): void {
    const { device } = this.services;
    // Users' code may render in the middle of `prepare`.
    const outer = this.#plan;
    const plan = (this.#plan = new FramePlan(this, { ...options, graph: new FrameGraph(this.images) }));
    device.deferredDeletions ??= [];
    try {
      build(plan);
    } finally {
      this.#plan = outer;
      plan.release();
      try {
        finish(plan.graph);
      } finally {
        if (!outer) this.#deleteDeferred();
      }
    }
  }

  /**
   * A plan that is being built still needs its objects, and may make more. They are then destroyed when it
   * has finished.
   */
  destroy(): void {
    this.#isDestroyed = true;
    this.timers.destroy();
    if (!this.#plan) this.services.device.destroy();
  }

  #deleteDeferred(): void {
    const { device } = this.services;
    const deletions = device.deferredDeletions!;
    device.deferredDeletions = null;
    for (const object of deletions) object.destroy();
    if (this.#isDestroyed) device.destroy();
  }

  #instanceOf<T extends object>(Type: FeatureClass<T>): T {
    if (!this.#instances.has(Type)) this.#instances.set(Type, new Type(this.services));
    return this.#instances.get(Type) as T;
  }

  #estimateBytes(store: SceneStore): number {
    let bytes = BYTES_PER_NODE * store.nodes.length;
    for (const geometry of store.meshes.geometries.items) {
      for (const name of [...ATTRIBUTES, 'indices'] as const) bytes += geometry?.[name]?.byteLength ?? 0;
    }
    return this.features.reduce((sum, feature) => sum + (feature.bytesHeld?.(store) ?? 0), bytes);
  }

  /** What a drawn scene holds stays on the GPU, seen or not. */
  #keepHeld(store: SceneStore, { tables, materials }: GpuScene, isIdle: boolean): void {
    tables.keepHeld(store.meshes.geometries);
    if (!isIdle) this.#heldGroups.set(store, materials.keepOnly(store.meshes.materials.items));
    // A material may refer to its scene, through a mirror or a uniform function, and would keep that from being collected.
    else materials.keepOnly([]);
    const groups = this.#heldGroups.get(store) ?? [];
    for (const feature of this.features) feature.keepHeld?.(store, groups);
  }
}
