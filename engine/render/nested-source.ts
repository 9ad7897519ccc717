import type { GpuTexture } from '../gpu/texture.js';
import { Texture } from '../resources/texture.js';
import type { ViewFrame } from './view/view-plan.js';
import type { View } from './view/view.js';

/**
 * The seam for a texture whose picture is another view. That view is drawn nested inside each view that sees
 * the texture, and not at all while none does.
 * @category Views
 */
export abstract class NestedSource extends Texture {
  /**
   * @internal Draws its view, if it should, through the scene manager. Returns a picture that is for `outer`
   * alone, or `null` to show the texture's own source.
   */
  abstract _drawFor(outer: ViewFrame): GpuTexture | null;

  /** @internal A view that needs what its own will. */
  abstract _viewToPrepare(outer: View): View;
}
