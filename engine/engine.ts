import { checkChoice, checkInstance, checkInteger, checkPositive, invalid } from './core/checks.js';
import { EngineError } from './core/errors.js';
import { rejectUnknownOptions } from './core/options.js';
import { Problems } from './core/problems.js';
import { HeavyScenes } from './features/heavy-scenes/heavy-scenes.js';
import { Post } from './features/post/post.js';
import { PrepassWarmUp } from './features/prepass/prepass.js';
import { OrderedLists, Transparency } from './features/transparency/transparency.js';
import { GpuContext } from './gpu/context.js';
import { contextLost, readCanvas, type Pixels } from './gpu/read-back.js';
import type { Size } from './math/rectangle.js';
import { CanvasSizer } from './render/frames/canvas-sizer.js';
import { Events, type EngineEvents } from './render/frames/engine-events.js';
import { FrameClock, type FrameInfo } from './render/frames/frame-clock.js';
import { FrameCounters, type FrameStats } from './render/frames/frame-stats.js';
import { ORDER, registerFeature } from './render/view/feature.js';
import type { FramePlan } from './render/view/frame-plan.js';
import { prepare } from './render/view/prepare.js';
import type { RenderState } from './render/view/render-state.js';
import { Renderer } from './render/view/renderer.js';
import { SceneManager } from './render/view/scene-manager.js';
import { View } from './render/view/view.js';
import type { Framebuffer } from './resources/framebuffer.js';
import { checkFramebuffer } from './resources/image-checks.js';
import type { Scene } from './scene/scene.js';
import { ShaderLibrary } from './shader/shader-library.js';
import { UniformSources } from './shader/uniform-sources.js';

/** @category Engine */
export interface EngineOptions {
  /** How deep `sceneManager.save` may nest. Default 8. */
  maxSaves?: number;
  /** Device pixels for each CSS pixel. By default it follows the screen, up to 2. */
  pixelRatio?: number;
  /** `false` keeps `canvas.width` and `canvas.height` in place of following the CSS size. Default `true`. */
  autoResize?: boolean;
  /** Gives the time in seconds. By default, that since the engine was made. */
  clock?: () => number;
}

// Any program can use these without importing anything: an opacity below 1, many triangles, and an effect that is a plain object.
registerFeature(OrderedLists, ORDER.early);
registerFeature(Transparency, ORDER.late);
registerFeature(PrepassWarmUp);
registerFeature(HeavyScenes);
registerFeature(Post, ORDER.last);

const NO_MEMORY = { textures: 0, geometry: 0, shadows: 0, targets: 0, tables: 0 };
const EVENTS = ['frame', 'resize', 'contextlost', 'contextrestored', 'error'] as const;

/**
 * Draws views on a canvas. It owns everything on the GPU, frees what is no longer drawn, and recovers from a
 * lost context by itself.
 *
 * @example
 * const engine = new Engine(document.querySelector('canvas')!);
 * engine.run(({ delta }) => {
 *   ship.rotate([0, 1, 0], delta);
 *   engine.render(view);
 * });
 * @category Engine
 */
export class Engine {
  /** @internal */
  static readonly _kind: string = 'Engine';
  /** The canvas that it draws on. */
  readonly canvas: HTMLCanvasElement | OffscreenCanvas;
  /** The steps of {@link render}, for drawing with more control. */
  readonly sceneManager: SceneManager;
  /** The files that `#include` can name. */
  readonly shaders: ShaderLibrary = new ShaderLibrary();
  readonly #events = new Events();
  readonly #problems = new Problems((error) => this.#events.emit('error', error));
  readonly #counters = new FrameCounters();
  readonly #clock: FrameClock;
  readonly #uniforms: UniformSources;
  readonly #sizer: CanvasSizer;
  readonly #context: GpuContext;
  /** `null` while the context is lost. */
  #renderer: Renderer | null = null;
  #lastLists: readonly object[] = [];
  #lastFrame = {
    drawCalls: 0,
    triangles: 0,
    visible: 0,
    culled: this.#counters.culled,
    uploadedBytes: 0,
    passes: {},
  };
  /** How deep frames and calls of `render` are nested. A frame is one tick of the loop or, outside it, one outermost call. */
  #openFrames = 0;
  #openRenders = 0;
  readonly #waitingForContext: (() => void)[] = [];
  #animationFrame: number | null = null;
  #hasPrepared = false;
  #destroyed = false;

  /** @throws `NO_WEBGL2` if the canvas gives no WebGL2 context. */
  constructor(canvas: HTMLCanvasElement | OffscreenCanvas, options: EngineOptions = {}) {
    const { maxSaves = 8, pixelRatio, autoResize = true, clock, ...rest } = options;
    rejectUnknownOptions('Engine', rest);
    if (typeof canvas?.getContext !== 'function') throw invalid('Engine', 'canvas', 'a canvas', canvas);
    this.canvas = canvas;
    this.#clock = new FrameClock(clock);
    this.#uniforms = new UniformSources(this.#clock.info);
    this.sceneManager = new SceneManager(
      { measureCanvas: (): Size => this.#measureCanvas(), draw: (state): void => this.#draw(state) },
      checkInteger('Engine', 'maxSaves', maxSaves, 0, 2 ** 16),
    );
    this.#sizer = new CanvasSizer(canvas, autoResize, (size) => {
      this.#renderer?.images.freeIdle(Infinity);
      this.#events.emit('resize', size);
    });
    this.pixelRatio = pixelRatio;
    this.#sizer.measure();
    this.#context = new GpuContext(canvas, {
      lost: (): void => {
        this.#renderer = null;
        this.shaders._faults.clear();
        this.#events.emit('contextlost');
      },
      restored: (): void => {
        this.#startRenderer();
        this.#resumeWaiting();
        this.#events.emit('contextrestored');
      },
    });
    this.#startRenderer();
  }

  /** Uniform sources that every shader can read, where its own `uniforms` have no property of the name. */
  get uniforms(): Record<string, unknown> {
    return this.#uniforms.shared;
  }
  set uniforms(uniforms: object) {
    this.#uniforms.shared = checkInstance('Engine', 'uniforms', uniforms, Object) as Record<string, unknown>;
  }

  /** What the last frame cost, as a snapshot. */
  get stats(): FrameStats {
    const renderer = this.#renderer;
    let gpuPasses: FrameStats['gpuPasses'] = null;
    return {
      ...this.#lastFrame,
      gpuBytes: renderer?.services.device.counts.gpuBytes ?? 0,
      memory: { ...NO_MEMORY, ...renderer?.services.device.memory },
      get gpuPasses(): FrameStats['gpuPasses'] {
        return (gpuPasses ??= renderer?.timers.read() ?? null);
      },
    };
  }

  /** @internal */
  get _drawLists(): readonly object[] {
    const { lists } = this.#counters;
    return lists.length > 0 ? lists : this.#lastLists;
  }

  /** Device pixels for each CSS pixel. Assign `undefined` to follow the screen again. */
  get pixelRatio(): number {
    return this.#sizer.ratio;
  }
  set pixelRatio(ratio: number | undefined) {
    this.#sizer.pixelRatio = ratio === undefined ? ratio : checkPositive('Engine', 'pixelRatio', ratio);
  }

  /** Whether the canvas's pixels follow its CSS size. */
  get autoResize(): boolean {
    return this.#sizer.autoResize;
  }
  set autoResize(autoResize: boolean) {
    this.#sizer.autoResize = autoResize;
  }

  /**
   * Draws each view in turn, with its own depth, over the earlier ones.
   * @throws The first fault of a material or effect, once, after finishing the frame without it.
   */
  render(...views: View[]): void {
    this.#checkAlive();
    for (const view of views) checkInstance('Engine', 'what to render', view, View);
    this.#measureCanvas();
    const scenes = views.map(({ scene }) => scene);
    const programs = this.#renderer?.services.meshShaders.programs;
    const couldWait = programs?.mayWait ?? true;
    // A framebuffer may be drawn only once, and would then lack for good whatever was still compiling.
    if (programs && views.some(({ framebuffer }) => framebuffer)) programs.mayWait = true;
    try {
      this.#render(scenes, (plan) => {
        for (const view of views) this.sceneManager._nest(view, (state) => plan?.addView(state));
      });
    } finally {
      if (programs) programs.mayWait = couldWait;
    }
  }

  /** Calls `onFrame` for every frame of the display until {@link stop}. What it throws is emitted as `error`. */
  run(onFrame: (frame: FrameInfo) => void): void {
    this.#checkAlive();
    this.stop();
    this.#skipPause();
    globalThis.document?.addEventListener('visibilitychange', this.#skipPause);
    const tick = (): void => {
      this.#animationFrame = requestAnimationFrame(tick);
      this.#measureCanvas();
      this.#beginFrame();
      const programs = this.#renderer?.services.meshShaders.programs;
      if (programs) programs.mayWait = !this.#hasPrepared;
      try {
        onFrame(this.#clock.info);
      } catch (error) {
        this.#events.emit('error', error);
      } finally {
        if (programs) programs.mayWait = true;
        this.#endFrame();
      }
    };
    this.#animationFrame = requestAnimationFrame(tick);
  }

  /** Ends the loop of {@link run}. */
  stop(): void {
    if (this.#animationFrame !== null) cancelAnimationFrame(this.#animationFrame);
    this.#animationFrame = null;
    globalThis.document?.removeEventListener('visibilitychange', this.#skipPause);
  }

  /**
   * Compiles and uploads all that the views' scenes hold, seen or not, so that no later frame stalls. While the
   * context is lost, it waits.
   * @throws ShaderError if a material or effect does not compile.
   */
  async prepare(...views: View[]): Promise<void> {
    this.#checkAlive();
    for (const view of views) checkInstance('Engine', 'the view to prepare', view, View);
    this.#measureCanvas();
    while (!this.#destroyed) {
      const renderer = this.#liveRenderer();
      const isCurrent = (): boolean => !!renderer && this.#liveRenderer() === renderer;
      if (renderer) await prepare(renderer, views, isCurrent);
      if (isCurrent() || this.#destroyed) break;
      if (!this.#liveRenderer()) await new Promise<void>((resume) => this.#waitingForContext.push(resume));
    }
    this.#hasPrepared = true;
    if (this.#openFrames === 0) this.#problems.settle();
  }

  /**
   * The pixels of a framebuffer or, by default, of the canvas, as they are at the call.
   * @throws `CONTEXT_LOST` while there is no context.
   */
  async readPixels(framebuffer?: Framebuffer | null): Promise<Pixels> {
    this.#checkAlive();
    const renderer = this.#liveRenderer();
    if (!renderer) throw contextLost('readPixels');
    renderer.flush();
    if (!framebuffer) return readCanvas(renderer.services.device);
    checkFramebuffer('Engine', 'what to read', framebuffer);
    return renderer.services.textures.read(framebuffer);
  }

  /** Listens to one of the {@link EngineEvents}. A listener that throws does not stop the others. */
  on<Name extends keyof EngineEvents>(name: Name, listener: EngineEvents[Name]): this {
    this.#events.add(checkChoice('Engine', 'the event', name, EVENTS) as Name, listener, false);
    return this;
  }

  /** As {@link on}, for the next such event only. */
  once<Name extends keyof EngineEvents>(name: Name, listener: EngineEvents[Name]): this {
    this.#events.add(checkChoice('Engine', 'the event', name, EVENTS) as Name, listener, true);
    return this;
  }

  /** Removes a listener. */
  off<Name extends keyof EngineEvents>(name: Name, listener: EngineEvents[Name]): this {
    this.#events.remove(name, listener);
    return this;
  }

  /** Frees every GPU object and listener. Scenes stay usable with another engine. */
  destroy(): void {
    this.stop();
    this.#context.destroy();
    this.#events.clear();
    this.#renderer?.destroy();
    this.#renderer = null;
    this.#destroyed = true;
    this.#resumeWaiting();
  }

  /** A hidden tab gets no frames, and the time that it was hidden must not become one huge `delta`. */
  readonly #skipPause = (): void => this.#clock.skipPause();

  #resumeWaiting(): void {
    for (const resume of this.#waitingForContext.splice(0)) resume();
  }

  #startRenderer(): void {
    if (this.#context.isLost) return;
    this.#renderer = new Renderer(this.#context.createDevice(), {
      library: this.shaders,
      uniforms: this.#uniforms,
      problems: this.#problems,
      sceneManager: this.sceneManager,
      frame: this.#clock.info,
      counters: this.#counters,
      screen: this.#sizer,
    });
  }

  /** The context is lost some time before the event says so. */
  #liveRenderer(): Renderer | null {
    return this.#context.isLost ? null : this.#renderer;
  }

  /** Resizing clears the canvas, so it must not happen between the views of a frame. */
  #measureCanvas(): Size {
    return this.#openFrames > 0 ? this.canvas : this.#sizer.measure();
  }

  #draw(state: RenderState): void {
    if (this.#openRenders === 0) this.#checkAlive();
    this.#render([state._scene], (plan) => plan?.addView(state));
  }

  /**
   * While the context is lost there is no plan, and views are only selected. The outermost call throws the
   * first error that was found.
   */
  #render(scenes: readonly Scene[], addViews: (plan: FramePlan | null) => void): void {
    this.#beginFrame();
    this.#openRenders++;
    const renderer = this.#liveRenderer();
    try {
      if (renderer) renderer.render(scenes, addViews);
      else addViews(null);
    } catch (error) {
      if (this.#openRenders > 1) throw error;
      this.#problems.interrupt(error);
    } finally {
      this.#endFrame();
      if (--this.#openRenders === 0) this.#problems.settle();
    }
  }

  #beginFrame(): void {
    if (this.#openFrames === 0) this.#clock.tick();
    if (this.#openFrames++ > 0) return;
    this.#counters.reset();
    if (this.#renderer) {
      const { collector, device } = this.#renderer.services;
      collector.beginFrame(this.#clock.info.delta);
      device.counts.drawCalls = device.counts.uploadedBytes = 0;
    }
    this.#events.emit('frame', this.#clock.info);
  }

  #endFrame(): void {
    if (--this.#openFrames > 0) return;
    const services = this.#renderer?.services;
    services?.collector.endFrame();
    this.#renderer?.timers.endFrame();
    const { drawCalls = 0, uploadedBytes = 0 } = services?.device.counts ?? {};
    const { triangles, visible, culled, passes, lists } = this.#counters;
    this.#lastLists = [...lists];
    this.#lastFrame = { drawCalls, triangles, visible, culled, uploadedBytes, passes };
  }

  #checkAlive(): void {
    if (this.#destroyed)
      throw new EngineError('ENGINE_DESTROYED', 'Engine: it was destroyed. Make a new one.');
  }
}
