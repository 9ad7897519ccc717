import type { Rectangle } from '../../gpu/state-cache.js';
import type { Framebuffer } from '../../resources/framebuffer.js';
import type { View } from '../view/view.js';
import { overlaps } from '../../math/rectangle.js';

interface Stroke extends Rectangle {
  view: View | null;
  framebuffer: Framebuffer | null;
}

/**
 * Knows which views make up the picture in hand, so that a see-through view is laid over this frame's earlier
 * views and never over its own last frame. A game's own loop may draw a frame in several `render` calls, so a
 * picture lasts until control returns to the browser, or until a view is drawn in the same place again.
 */
export class PaintLog {
  /** The number of the picture in hand. */
  picture = 0;
  readonly #strokes: Stroke[] = [];
  #count = 0;
  #canvasTouched = false;
  #open = false;

  /** True for the picture's first view on the canvas. */
  startsCanvas(): boolean {
    const starts = !this.#canvasTouched;
    this.#canvasTouched = true;
    return starts;
  }

  /** Notes that `view` is drawn, and returns whether an earlier view of the picture lies under it. */
  record(view: View, framebuffer: Framebuffer | null, area: Rectangle): boolean {
    if (!this.#open) queueMicrotask(this.#close);
    this.#open = true;
    let liesOverAnother = false;
    for (let index = 0; index < this.#count; index++) {
      const stroke = this.#strokes[index];
      if (stroke.framebuffer !== framebuffer || !overlaps(stroke, area)) continue;
      if (stroke.view === view) return liesOverAnother;
      liesOverAnother = true;
    }
    const stroke = (this.#strokes[this.#count++] ??= { ...area, view, framebuffer });
    stroke.x = area.x;
    stroke.y = area.y;
    stroke.width = area.width;
    stroke.height = area.height;
    stroke.view = view;
    stroke.framebuffer = framebuffer;
    return liesOverAnother;
  }

  readonly #close = (): void => {
    for (let index = 0; index < this.#count; index++) {
      this.#strokes[index].view = this.#strokes[index].framebuffer = null;
    }
    this.picture++;
    this.#count = 0;
    this.#canvasTouched = this.#open = false;
  };
}
