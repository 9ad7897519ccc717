import type { Bindable } from '../../gpu/encoder.js';

/** A view's billboards, as `view.part(Bulbs)`. Other reflections must leave out their lamps, which would otherwise count twice. */
export class Bulbs {
  /** In the layout of billboards/vertex-stage.glsl. */
  table: Bindable | null = null;
  count = 0;
}
