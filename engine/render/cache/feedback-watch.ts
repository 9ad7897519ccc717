import { EngineError } from '../../core/errors.js';
import type { Texture } from '../../resources/texture.js';
import { NestedSource } from '../nested-source.js';
import type { Renderer } from '../renderer.js';

/** Tells, once for each, of framebuffers that are sampled while they are drawn into, and so show an old picture. */
export class FeedbackWatch {
  readonly #renderer: Renderer;
  readonly #told = new WeakSet<object>();

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
  }

  /** Takes a framebuffer's texture that is about to be sampled. */
  check(texture: Texture): void {
    const { drawing, services } = this.#renderer;
    const { source } = texture;
    // A view texture is made to see itself, and a probe to light the scene that it is drawn from.
    if (texture instanceof NestedSource || this.#told.has(source)) return;
    for (let i = 0; i < drawing.length; i++) {
      const { view, _framebuffer: framebuffer, _scene: scene } = drawing[i];
      if ((framebuffer?._cube ?? framebuffer) !== source || scene.environment === texture) continue;
      const message =
        `${view}: it samples ${source} while drawing into it, and so sees an old picture. ` +
        'Use a ViewTexture, draw into two framebuffers in turn, or leave what samples it out of the view with layers.';
      this.#told.add(source);
      return services.problems.announce(new EngineError('FEEDBACK', message));
    }
  }
}
