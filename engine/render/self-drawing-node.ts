import type { GpuTarget } from '../gpu/target.js';
import { Node } from '../scene/node.js';
import type { SceneStore } from '../scene/scene-store.js';
import type { Renderer } from './view/renderer.js';
import type { ViewFrame } from './view/view-plan.js';

/**
 * The seam for things that are no mesh and bring their own drawing. They are culled by a sphere.
 * @category Scene graph
 */
export abstract class SelfDrawingNode extends Node {
  /**
   * @internal At `'transparent'` each node is drawn in depth order among the transparent meshes. At
   * `'reflections'` the first draws all that the view has selected.
   */
  readonly _stage: 'transparent' | 'reflections' = 'transparent';

  /** @internal Compiles what it will draw with. */
  _prepare?(renderer: Renderer): void;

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

/**
 * A self-drawing node that changes with the engine's clock, in view or not. It is culled before it is
 * advanced, so its sphere must hold all that it may draw by then.
 * @category Scene graph
 */
export abstract class SimulatedNode extends SelfDrawingNode {
  /** @internal Whether it draws with `frame.depth`, which is `null` if nothing opaque is in view. */
  get _readsDepth(): boolean {
    return false;
  }

  /** @internal Catches up with the clock. Called for every view of its scene that is drawn. */
  abstract _advance(renderer: Renderer): void;

  /** @internal Does what cannot be done in an open pass, for a view that will draw it. */
  _ready?(frame: ViewFrame): void;

  /** @internal Makes a first draw into `target`, at which drivers finish compiling. */
  abstract _warmUp(renderer: Renderer, target: GpuTarget): void;

  /** @internal */
  override _enter(store: SceneStore): void {
    super._enter(store);
    store.group(SimulatedNode).add(this);
  }

  /** @internal */
  override _leave(store: SceneStore): void {
    store.group(SimulatedNode).delete(this);
    super._leave(store);
  }
}
