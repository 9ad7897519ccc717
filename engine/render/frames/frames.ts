import { ShaderLibrary } from '../../shader/shader-library.js';
import { UniformSources } from '../../shader/uniform-sources.js';
import type { Events } from './engine-events.js';
import { FrameClock, type FrameInfo } from './frame-clock.js';
import { FrameCounters } from './frame-stats.js';
import { Problems } from '../../core/problems.js';
import type { Renderer, Services } from '../view/renderer.js';
import type { SceneManager } from '../view/scene-manager.js';

/**
 * Knows where frames and calls of `render` begin and end, however they nest. A frame is one tick of the loop
 * or, outside it, one outermost `render`.
 */
export class Frames implements Services {
  readonly library = new ShaderLibrary();
  readonly uniforms = new UniformSources();
  readonly problems: Problems;
  readonly clock: FrameClock;
  readonly frame: FrameInfo;
  sceneManager!: SceneManager;
  /** `null` while the context is lost. */
  renderer: Renderer | null = null;
  renderCall = 0;
  counters = new FrameCounters();
  lastCounters = new FrameCounters();
  readonly #events: Events;
  #openFrames = 0;
  #openRenders = 0;

  constructor(events: Events, now: (() => number) | undefined) {
    this.#events = events;
    this.problems = new Problems((error) => events.emit('error', error));
    this.clock = new FrameClock(now);
    this.frame = this.clock.info;
  }

  get isInFrame(): boolean {
    return this.#openFrames > 0;
  }

  beginFrame(): void {
    if (this.#openFrames === 0) this.clock.tick();
    if (this.#openFrames++ > 0) return;
    this.uniforms.frame = this.frame.index;
    this.counters.reset();
    if (this.renderer) {
      const { collector, device } = this.renderer;
      collector.startFrame(this.frame);
      device.counts.drawCalls = device.counts.uploadedBytes = 0;
    }
    this.#events.emit('frame', this.frame);
  }

  endFrame(): void {
    if (--this.#openFrames > 0) return;
    const { counters, renderer } = this;
    renderer?.collector.endFrame();
    counters.drawCalls = renderer?.device.counts.drawCalls ?? 0;
    counters.uploadedBytes = renderer?.device.counts.uploadedBytes ?? 0;
    this.counters = this.lastCounters;
    this.lastCounters = counters;
  }

  beginRender(): void {
    this.beginFrame();
    if (this.#openRenders++ === 0) this.renderCall++;
  }

  /** Throws the faults that the outermost call has gathered. */
  endRender(): void {
    this.endFrame();
    if (--this.#openRenders === 0) this.problems.settle();
  }
}
