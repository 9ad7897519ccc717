import type { Rectangle } from '../gpu/state-cache.js';
import type { GpuTarget } from '../gpu/target.js';
import type { Destination } from './draw/fullscreen.js';
import type { RenderState } from './view/render-state.js';
import type { Renderer } from './view/renderer.js';
import { viewportArea } from '../math/rectangle.js';

/** The part of the canvas or of a framebuffer where a view's finished picture goes. */
export class ViewDestination implements Destination {
  target: GpuTarget | null = null;
  readonly area: Rectangle = { x: 0, y: 0, width: 0, height: 0 };
  readonly flip = [0, 0];
  over = false;
  opaque = false;
  /** Whether it holds linear light. */
  hdr = false;
  /** Whether an earlier view of the same picture lies there, as of {@link open}. */
  liesOverAnother = false;
  readonly #renderer: Renderer;
  readonly #canvas = { width: 0, height: 0 };

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
  }

  locate(state: RenderState): void {
    const { _framebuffer: framebuffer, _viewport: viewport } = state;
    const image = state.view._driver?.image;
    const { device, framebuffers } = this.#renderer;
    const { area, flip } = this;
    this.#canvas.width = device.canvasWidth;
    this.#canvas.height = device.canvasHeight;
    const size = image ?? framebuffer ?? this.#canvas;
    this.target = image?.target ?? (framebuffer && framebuffers.targetOf(framebuffer));
    this.hdr = !!(image ?? framebuffer?.hdr);
    this.over = false;
    this.opaque = state._scene.background !== null;
    viewportArea(viewport, size, area);
    // Cube maps are left-handed, and the canvas is stored bottom row first.
    flip[0] = framebuffer?._cube ? 1 : 0;
    flip[1] = this.target ? 0 : 1;
    if (flip[0]) area.x = size.width - area.x - area.width;
    if (flip[1]) area.y = size.height - area.y - area.height;
  }

  /** Call it just before drawing there. */
  open({ view, _framebuffer: framebuffer }: RenderState): void {
    const { device, framebuffers, paintLog } = this.#renderer;
    if (view._driver?.image) return;
    this.liesOverAnother = paintLog.record(view, framebuffer, this.area);
    if (framebuffer) {
      framebuffers.markDrawn(framebuffer);
      return;
    }
    const coversCanvas = this.area.width === this.#canvas.width && this.area.height === this.#canvas.height;
    if (paintLog.startsCanvas() && !coversCanvas) {
      device.beginPass(null);
      device.clearColor(0, 0, 0, 0);
    }
  }
}
