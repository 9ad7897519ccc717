import type { GpuTexture } from '../gpu/texture.js';
import type { Texture } from '../resources/texture.js';
import { NestedSource } from './nested-source.js';
import type { ViewFrame } from './view-frame.js';

/** The nested views that have been drawn for one view. */
export class NestedPictures {
  readonly pictures = new Map<Texture, GpuTexture | null>();
  readonly #frame: ViewFrame;

  constructor(frame: ViewFrame) {
    this.#frame = frame;
  }

  /** Draws the view that `value` shows, if it is such a texture and has not been drawn. */
  draw(value: unknown): void {
    if (!(value instanceof NestedSource) || this.pictures.has(value)) return;
    this.pictures.set(value, value._drawFor(this.#frame));
  }

  /** All views share their groups' textures, so this puts the pictures back after another view has been drawn. */
  restore(): void {
    if (this.pictures.size === 0) return;
    const { drawList, renderer } = this.#frame;
    for (const group of drawList.groups) group.fetchTextures(renderer, this.pictures);
  }

  clear(): void {
    if (this.pictures.size > 0) this.pictures.clear();
  }
}
