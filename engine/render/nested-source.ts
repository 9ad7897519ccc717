import { Texture } from '../resources/texture.js';
import type { RenderState } from './render-state.js';
import type { View } from './view.js';

/**
 * The seam for a texture whose picture is another view. That view is drawn nested inside each view that sees
 * the texture, and not at all while none does.
 */
export abstract class NestedSource extends Texture {
  /**
   * @internal The view that brings the picture up to date for `outer`, or `null` to keep the one it has.
   * `level` is 0 where `outer` is not itself nested.
   */
  abstract _viewFor(outer: RenderState, level: number): View | null;
}
