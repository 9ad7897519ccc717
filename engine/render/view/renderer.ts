import { EngineError } from '../../core/errors.js';
import type { Device } from '../../gpu/device.js';
import type { Geometry } from '../../resources/geometry.js';
import { Lamp } from '../../features/lamps/lamp.js';
import type { Scene } from '../../scene/scene.js';
import type { SceneStore } from '../../scene/scene-store.js';
import type { ShaderLibrary } from '../../shader/shader-library.js';
import type { UniformSources } from '../../shader/uniform-sources.js';
import { OrderedBatcher } from '../../features/transparency/ordered-batcher.js';
import { UnorderedBatcher } from '../draw/unordered-batcher.js';
import { Blanks } from '../blanks.js';
import { Collector } from '../cache/collector.js';
import { FramebufferCache } from '../../features/textures/framebuffer-cache.js';
import { GpuCache } from '../../gpu/cache.js';
import { GpuGeometry } from '../gpu-scene/gpu-geometry.js';
import { TargetPool } from '../../graph/image-pool.js';
import { TextureCache } from '../../features/textures/texture-cache.js';
import { VertexPages } from '../cache/vertex-pages.js';
import type { Effect } from './effect.js';
import type { FrameInfo } from '../frames/frame-clock.js';
import { PassTimer, type FrameCounters } from '../frames/frame-stats.js';
import { PaintLog } from '../frames/paint-log.js';
import type { Pass } from '../pass.js';
import type { Problems } from '../../core/problems.js';
import { Fullscreen, type Drawer } from '../draw/fullscreen.js';
import { MeshShaders } from '../draw/mesh-shaders.js';
import type { RenderState } from './render-state.js';
import type { SceneManager } from './scene-manager.js';
import { BlockScatter } from '../tables/block-scatter.js';
import { CornerPool } from '../gpu-scene/pulling-buffer.js';
import { SceneTables } from '../gpu-scene/scene-tables.js';
import { ViewFrame } from './view-plan.js';
import { ViewUniforms } from './view-uniforms.js';
import type { View } from './view.js';

/** The parts of an engine that outlive a lost context. */
export interface Services {
  readonly library: ShaderLibrary;
  readonly uniforms: UniformSources;
  readonly problems: Problems;
  readonly sceneManager: SceneManager;
  readonly frame: FrameInfo;
  readonly counters: FrameCounters;
  /** Differs for each outermost call of `render`. */
  readonly renderCall: number;
}

/**
 * All that an engine has on the GPU, as caches of plain descriptions. After a context loss the engine starts
 * again with a new one, which refills itself.
 */
export class Renderer {
  readonly device: Device;
  readonly services: Services;
  readonly passes: readonly Pass[];
  readonly collector = new Collector();
  readonly unorderedBatcher = new UnorderedBatcher();
  readonly orderedBatcher = new OrderedBatcher();
  readonly paintLog = new PaintLog();
  readonly meshShaders = new MeshShaders(this);
  readonly fullscreen = new Fullscreen(this);
  readonly textures = new TextureCache(this);
  readonly scenes = new GpuCache<SceneStore, SceneTables>(this.collector, () => new SceneTables(this));
  readonly frames = new GpuCache<RenderState, ViewFrame>(
    this.collector,
    (state) => new ViewFrame(this, state),
  );
  readonly geometries = new GpuCache<Geometry, GpuGeometry>(
    this.collector,
    (geometry) => new GpuGeometry(this, geometry),
  );
  readonly corners: CornerPool;
  readonly scatter: BlockScatter;
  readonly pages: VertexPages;
  readonly framebuffers: FramebufferCache;
  readonly targets: TargetPool;
  readonly blanks: Blanks;
  /** For fullscreen draws that belong to no view. */
  readonly outsideViews: Drawer;
  /** The states being drawn, outermost first. */
  readonly drawing: RenderState[] = [];
  /** Whether no view so far has had a lamp in its scene, or an effect on its lighting. */
  isSunlit = true;
  readonly #parts = new Map<object, object>();
  readonly #timer = new PassTimer();

  constructor(device: Device, services: Services, passes: readonly Pass[]) {
    this.device = device;
    this.services = services;
    this.passes = passes;
    this.corners = new CornerPool(device);
    this.scatter = new BlockScatter(device);
    this.pages = new VertexPages(device, this.collector);
    this.framebuffers = new FramebufferCache(device, this.collector);
    this.targets = new TargetPool(device, this.collector, services.frame);
    this.blanks = new Blanks(device);
    this.outsideViews = { block: new ViewUniforms(device).buffer, owner: 'Engine', image: (): null => null };
  }

  get colorPurpose(): 'sunlit' | 'color' {
    return this.isSunlit ? 'sunlit' : 'color';
  }

  /** Call it before compiling anything for a view. */
  meet({ effects }: View, scene: Scene): void {
    if (!this.isSunlit) return;
    this.isSunlit = scene._store.group(Lamp).nodes.length === 0 && !effects.some(shapesLighting);
  }

  draw(state: RenderState): void {
    if (this.drawing.includes(state)) {
      const message = `${state.view}: render() was called while it is being drawn. Update a view first.`;
      throw new EngineError('NO_RENDER_STATE', message);
    }
    const { counters } = this.services;
    this.meet(state.view, state._scene);
    this.drawing.push(state);
    this.#timer.enter(state.view._driver?.name ?? 'batch', counters);
    try {
      const frame = this.frames.use(state);
      const tables = this.scenes.use(state._scene._store);
      if (state.view._driver?.draw) return state.view._driver.draw(frame, tables);
      frame.draw(tables);
      const { opaque, painted, transparent } = state._selection;
      counters.visible += opaque.length + painted.length + transparent.length;
    } finally {
      this.#timer.leave();
      this.drawing.pop();
    }
  }

  /** The one instance of a class, in which a pass keeps what it has on the GPU. */
  part<T extends object>(Part: new (renderer: Renderer) => T): T {
    if (!this.#parts.has(Part)) this.#parts.set(Part, new Part(this));
    return this.#parts.get(Part) as T;
  }

  readonly runPass = (pass: Pass, frame: ViewFrame): void => {
    this.#timer.enter(pass.name, this.services.counters);
    try {
      pass.run(frame);
    } finally {
      this.#timer.leave();
    }
  };
}

function shapesLighting(effect: Effect): boolean {
  return effect?.stage === 'lighting';
}
