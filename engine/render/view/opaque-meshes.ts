/*
 * Without EXT_clip_control, depth passes through the range from -1 to 1, which rounds it to 24 bits of the whole.
 * Reversed depth is tiny in the distance, and there that is metres. So what is opaque in a view that reaches far is
 * drawn in two parts, each stretched over the whole range and then put back in its place. What is stored means the same as
 * ever, so nothing that reads depth knows of it.
 */
import { drawBatches } from '../batching/draw-batches.js';
import type { Purpose } from '../draw/draw-group.js';
import { DrawList } from '../draw/draw-list.js';
import { Selection } from '../visibility/selection.js';
import type { ViewFrame } from './view-plan.js';

/** As multiples of the near distance: where the parts meet, and how far a view must reach to need them. */
const SPLIT = 512;
const REACH = 2048;
/** How far the far part runs on under the near part, so that no crack opens between them. */
const OVERLAP = 1.02;
/** Keeps a decal in front of the opaque surface that it lies on, though their depths were rounded differently. */
const ROUNDING = 2 ** -23;

/** Draws a view's meshes, in one part or two. */
export class DepthPartitions {
  readonly #frame: ViewFrame;
  readonly #nearSelection = new Selection();
  /** The opaque meshes that reach into the near part. */
  #nearList: DrawList | null = null;
  /** The stored depth at which the parts meet, or 0 if there is only one. */
  #split = 0;

  constructor(frame: ViewFrame) {
    this.#frame = frame;
  }

  /** Call it once the view's own list is built. */
  plan(): void {
    const { renderer, state, drawList } = this.#frame;
    const { _camera: camera, _selection: selection } = state;
    this.#split = 0;
    if (renderer.device.capabilities.zeroToOneDepth || camera.orthographic || camera.isClipped) return;
    if (camera.far <= REACH * camera.near) return;
    const farthest = this.#nearSelection.selectNearer(selection, drawList.store, camera, SPLIT * camera.near);
    if (farthest <= REACH * camera.near) return;
    this.#split = camera.zOffset / (SPLIT * camera.near) - camera.zSlope;
    (this.#nearList ??= new DrawList(renderer)).build(state, drawList.tables, this.#nearSelection);
  }

  drawOpaque(purpose: Purpose): void {
    const { drawList } = this.#frame;
    if (this.#split > 0) this.#setRange(0, OVERLAP * this.#split);
    drawBatches(this.#frame, drawList, 0, drawList.firstOrdered, purpose);
    if (this.#split === 0) return;
    this.#setRange(this.#split, 1);
    drawBatches(this.#frame, this.#nearList!, 0, this.#nearList!.batches.count, purpose);
    this.#setRange(0, 1);
  }

  /** In one part, since neither a crack nor an overlap could be hidden in what blends. */
  drawOrdered(): void {
    const { drawList, renderer } = this.#frame;
    if (this.#split > 0) renderer.device.setDepthRange(ROUNDING, 1);
    drawBatches(this.#frame, drawList, drawList.firstOrdered, drawList.batches.count, 'color');
  }

  destroy(): void {
    this.#nearList?.destroy();
  }

  #setRange(from: number, to: number): void {
    const { renderer, uniforms, state } = this.#frame;
    renderer.device.setDepthRange(from, to);
    uniforms.setDepthRange(state._camera, from, to);
  }
}
