import { UnlitMaterial, type Effect, type EffectContext } from 'scengine-ts';
import depthSurface from './depth.glsl';
import outlineSource from './outline.glsl';
import spreadSource from './spread.glsl';

/** Draws a line around the meshes on `layers`, and hatches the parts of them that are hidden. */
export class Outline implements Effect {
  readonly stage = 'hdr';
  enabled = true;
  color = '#ffe23d';
  /** In pixels, up to 6. */
  width = 3;
  showsHidden = true;
  readonly #layers: number;
  readonly #material = new UnlitMaterial({ surface: depthSurface, fog: false });

  constructor(layers: number) {
    this.#layers = layers;
  }

  render(context: EffectContext): void {
    const { color, width, showsHidden } = this;
    const [mask, across] = [context.target(), context.target()];
    context.drawMeshes({ layers: this.#layers, material: this.#material, target: mask });
    // The mask is blurred along rows, then columns. How faint it gets tells how far away it is.
    context.fullscreen(spreadSource, { mask, width }, across);
    context.fullscreen(outlineSource, { mask, across, color, width, showsHidden });
  }
}
