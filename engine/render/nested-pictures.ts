import type { GpuTexture } from '../gpu/texture.js';
import type { Texture } from '../resources/texture.js';
import type { DrawGroup } from './draw/draw-group.js';
import { NestedSource } from './nested-source.js';
import type { ViewFrame } from './view/view-plan.js';

/** The nested views that have been drawn for one view. */
export class NestedPictures {
  readonly #pictures = new Map<Texture, GpuTexture | null>();
  readonly #frame: ViewFrame;

  constructor(frame: ViewFrame) {
    this.#frame = frame;
  }

  /** Draws the view that `value` shows, if it is such a texture and has not been drawn. */
  draw(value: unknown): void {
    if (!(value instanceof NestedSource) || this.#pictures.has(value)) return;
    this.#pictures.set(value, value._drawFor(this.#frame));
  }

  /** Draws the views that the groups' textures show, then brings all those textures up to date. */
  feed(groups: readonly DrawGroup[]): void {
    for (let i = 0; i < groups.length; i++) {
      const { inputs } = groups[i];
      for (let input = 0; input < inputs.length; input++) this.draw(inputs[input].texture);
    }
    for (let i = 0; i < groups.length; i++) groups[i].fetchTextures(this.#frame.renderer, this.#pictures);
  }

  /** All views share their groups' textures, so this puts the pictures back after another view has been drawn. */
  restore(): void {
    if (this.#pictures.size > 0) this.feed(this.#frame.drawList.groups);
  }

  clear(): void {
    if (this.#pictures.size > 0) this.#pictures.clear();
  }
}
