import { checkChoice, checkInstance, checkInteger, checkPositive, invalid } from './core/checks.js';
import { EngineError } from './core/errors.js';
import { rejectUnknownOptions } from './core/options.js';
import { GpuContext } from './gpu/context.js';
import { contextLost } from './gpu/read-back.js';
import { depthPass, surfacesPass } from './features/prepass/prepass.js';
import { hdrEffectsPass, lightingEffectsPass, screenFiltersPass } from './passes/effect-passes.js';
import { environmentPass } from './features/environment/environment.js';
import { lampsPass } from './features/lamps/lamps.js';
import { opaquePass } from './passes/opaque-pass.js';
import { presentPass } from './features/post/output.js';
import { reflectionsPass } from './passes/reflections-pass.js';
import { resolvePass } from './passes/resolve-pass.js';
import { shadowsPass } from './passes/shadows/shadows-pass.js';
import { simulationPass } from './passes/simulation-pass.js';
import { skyPass } from './passes/sky-pass.js';
import { sunsPass } from './features/suns/suns.js';
import { texturesPass } from './passes/textures-pass.js';
import { toneMapPass } from './passes/tone-map-pass.js';
import { transparentPass } from './features/transparency/transparency.js';
import { CanvasSizer } from './render/frames/canvas-sizer.js';
import { Events, type EngineEvents } from './render/frames/engine-events.js';
import type { FrameInfo } from './render/frames/frame-clock.js';
import type { FrameStats } from './render/frames/frame-stats.js';
import { Frames } from './render/frames/frames.js';
import { prepare } from './render/view/prepare.js';
import { readCanvas, readFramebuffer, type Pixels } from './render/read-pixels.js';
import type { RenderState } from './render/view/render-state.js';
import { Renderer } from './render/view/renderer.js';
import { SceneManager } from './render/view/scene-manager.js';
import { View } from './render/view/view.js';
import type { Size } from './math/rectangle.js';
import { Framebuffer } from './resources/framebuffer.js';
import type { ShaderLibrary } from './shader/shader-library.js';

/** @category Engine */
export interface EngineOptions {
  /** How deep `sceneManager.save` may nest. Default 8. */
  maxSaves?: number;
  /** Device pixels for each CSS pixel. By default it follows the screen. */
  pixelRatio?: number;
  /** `false` keeps `canvas.width` and `canvas.height` in place of following the CSS size. Default `true`. */
  autoResize?: boolean;
  /** Gives the time in seconds. By default, that since the engine was made. */
  clock?: () => number;
}

const PASSES = [
  texturesPass,
  environmentPass,
  shadowsPass,
  sunsPass,
  lampsPass,
  surfacesPass,
  depthPass,
  lightingEffectsPass,
  simulationPass,
  opaquePass,
  skyPass,
  reflectionsPass,
  transparentPass,
  resolvePass,
  hdrEffectsPass,
  toneMapPass,
  screenFiltersPass,
  presentPass,
];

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
  /** The canvas that it draws on. */
  readonly canvas: HTMLCanvasElement | OffscreenCanvas;
  /** The steps of {@link render}, for drawing with more control. */
  readonly sceneManager: SceneManager;
  /** The files that `#include` can name. */
  readonly shaders: ShaderLibrary;
  readonly #events = new Events();
  readonly #frames: Frames;
  readonly #sizer: CanvasSizer;
  readonly #context: GpuContext;
  #animationFrame: number | null = null;
  #destroyed = false;

  /** @throws `NO_WEBGL2` if the canvas gives no WebGL2 context. */
  constructor(canvas: HTMLCanvasElement | OffscreenCanvas, options: EngineOptions = {}) {
    const { maxSaves = 8, pixelRatio, autoResize = true, clock, ...rest } = options;
    rejectUnknownOptions('Engine', rest);
    if (typeof canvas?.getContext !== 'function') throw invalid('Engine', 'canvas', 'a canvas', canvas);
    this.canvas = canvas;
    this.#frames = new Frames(this.#events, clock);
    this.shaders = this.#frames.library;
    this.sceneManager = this.#frames.sceneManager = new SceneManager(
      { measureCanvas: (): Size => this.#measureCanvas(), draw: (state): void => this.#draw(state) },
      checkInteger('Engine', 'maxSaves', maxSaves, 0, 2 ** 16),
    );
    this.#sizer = new CanvasSizer(canvas, autoResize, (size) => {
      this.#frames.renderer?.targets.freeIdle(Infinity);
      this.#events.emit('resize', size);
    });
    this.pixelRatio = pixelRatio;
    this.#sizer.measure();
    this.#context = new GpuContext(canvas, {
      lost: (): void => {
        this.#frames.renderer = null;
        this.shaders._faults.clear();
        this.#events.emit('contextlost');
      },
      restored: (): void => {
        this.#startRenderer();
        this.#events.emit('contextrestored');
      },
    });
    this.#startRenderer();
  }

  /** Uniform sources that every shader can read, where its own `uniforms` have no property of the name. */
  get uniforms(): Record<string, unknown> {
    return this.#frames.uniforms.shared;
  }
  set uniforms(uniforms: object) {
    this.#frames.uniforms.shared = checkInstance('Engine', 'uniforms', uniforms, Object) as Record<
      string,
      unknown
    >;
  }

  /** What the last frame cost, as a snapshot. */
  get stats(): FrameStats {
    return this.#frames.lastCounters.snapshot(this.#frames.renderer?.device.counts.gpuBytes ?? 0);
  }

  /** Device pixels for each CSS pixel. Assign `undefined` to follow the screen again. */
  get pixelRatio(): number {
    return this.#sizer.pixelRatio ?? globalThis.devicePixelRatio ?? 1;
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
  render(...views: View[]): void;
  render(): void {
    this.#checkAlive();
    this.#measureCanvas();
    this.#frames.beginRender();
    try {
      for (let i = 0; i < arguments.length; i++) {
        // eslint-disable-next-line prefer-rest-params -- V8 would allocate their array in every frame.
        const view: View = arguments[i];
        this.sceneManager._renderNested(checkInstance('Engine', 'what to render', view, View));
      }
    } finally {
      this.#frames.endRender();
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
      this.#frames.beginFrame();
      try {
        onFrame(this.#frames.frame);
      } catch (error) {
        this.#events.emit('error', error);
      } finally {
        this.#frames.endFrame();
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
   * Compiles and uploads all that the views' scenes hold, seen or not, so that no later frame stalls.
   * @throws ShaderError if a material or effect does not compile.
   */
  async prepare(...views: View[]): Promise<void> {
    this.#checkAlive();
    for (const view of views) checkInstance('Engine', 'the view to prepare', view, View);
    this.#measureCanvas();
    const renderer = this.#liveRenderer();
    if (renderer) await prepare(renderer, views, () => this.#liveRenderer() === renderer);
    if (!this.#frames.isInFrame) this.#frames.problems.settle();
  }

  /**
   * The pixels of a framebuffer or, by default, of the canvas, as they are at the call.
   * @throws `CONTEXT_LOST` while there is no context.
   */
  async readPixels(framebuffer?: Framebuffer | null): Promise<Pixels> {
    this.#checkAlive();
    const renderer = this.#liveRenderer();
    if (!renderer) throw contextLost('readPixels');
    if (!framebuffer) return readCanvas(renderer);
    return readFramebuffer(renderer, checkInstance('Engine', 'what to read', framebuffer, Framebuffer));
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
    // A view that is being drawn still needs its objects, and may make more. They go when it is finished.
    const { renderer } = this.#frames;
    if (renderer?.drawing.length === 0) renderer.device.destroy();
    this.#frames.renderer = null;
    this.#destroyed = true;
  }

  /** A hidden tab gets no frames, and a game must not take its whole absence for one step. */
  readonly #skipPause = (): void => this.#frames.clock.skipPause();

  #startRenderer(): void {
    if (this.#context.isLost) return;
    this.#frames.renderer = new Renderer(this.#context.createDevice(), this.#frames, PASSES);
  }

  /** The context is lost some time before the event says so. */
  #liveRenderer(): Renderer | null {
    return this.#context.isLost ? null : this.#frames.renderer;
  }

  /** Resizing clears the canvas, so it must not happen between the views of a frame. */
  #measureCanvas(): Size {
    return this.#frames.isInFrame ? this.canvas : this.#sizer.measure();
  }

  #draw(state: RenderState): void {
    this.#checkAlive();
    this.#frames.beginRender();
    const renderer = this.#liveRenderer();
    try {
      renderer?.draw(state);
    } finally {
      if (this.#destroyed && renderer?.drawing.length === 0) renderer.device.destroy();
      this.#frames.endRender();
    }
  }

  #checkAlive(): void {
    if (this.#destroyed)
      throw new EngineError('ENGINE_DESTROYED', 'Engine: it was destroyed. Make a new one.');
  }
}
