import { overlaps, type Rectangle } from '../../math/rectangle.js';
import type { Framebuffer } from '../../resources/framebuffer.js';
import type { FrameInfo } from './frame-clock.js';

interface Placement {
  readonly view: object;
  readonly framebuffer: Framebuffer | null;
  readonly area: Rectangle;
}

/**
 * The views that make up the picture that the browser will present next. A see-through view is blended over
 * the earlier views, and never over its own last frame. A game's own loop may draw one picture with several
 * `render` calls, each of which is a frame, so a picture lasts until control returns to the browser.
 */
export class Composition {
  /** The index of the frame in which the previous picture began. */
  previousStart = -1;
  readonly #frame: FrameInfo;
  #start = 0;
  #placements: Placement[] = [];

  constructor(frame: FrameInfo) {
    this.#frame = frame;
  }

  get hasViewOnCanvas(): boolean {
    return this.#placements.some(({ framebuffer }) => !framebuffer);
  }

  /** Notes that `view` is drawn, and returns whether an earlier view of the picture lies under it. */
  add(view: object, framebuffer: Framebuffer | null, area: Rectangle): boolean {
    if (this.#placements.length === 0) {
      this.#start = this.#frame.index;
      queueMicrotask(this.#end);
    }
    let liesOverAnother = false;
    for (const placed of this.#placements) {
      if (placed.framebuffer !== framebuffer || !overlaps(placed.area, area)) continue;
      // A view that is drawn in the same place again replaces itself.
      if (placed.view === view) return liesOverAnother;
      liesOverAnother = true;
    }
    this.#placements.push({ view, framebuffer, area });
    return liesOverAnother;
  }

  readonly #end = (): void => {
    this.#placements = [];
    this.previousStart = this.#start;
  };
}
