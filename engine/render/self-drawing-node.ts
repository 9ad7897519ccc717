import { Node } from '../scene/node.js';
import type { SceneStore } from '../scene/scene-store.js';
import type { ViewFrame } from './view-frame.js';

/**
 * The seam for things that are no mesh and bring their own drawing. They are culled by a sphere, and drawn
 * in depth order among the transparent meshes.
 */
export abstract class SelfDrawingNode extends Node {
  /** @internal Writes the centre and radius of a world sphere around all that it draws. */
  abstract _writeSphere(out: Float64Array, at: number): void;

  /** @internal Draws into the open pass, which it must leave open. */
  abstract _draw(frame: ViewFrame): void;

  /** @internal */
  override _enter(store: SceneStore): void {
    super._enter(store);
    store.group(SelfDrawingNode).add(this);
  }

  /** @internal */
  override _leave(store: SceneStore): void {
    store.group(SelfDrawingNode).delete(this);
    super._leave(store);
  }
}
