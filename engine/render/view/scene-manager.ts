import { checkInstance } from '../../core/checks.js';
import { EngineError } from '../../core/errors.js';
import type { Size } from '../../math/rectangle.js';
import type { Scene } from '../../scene/scene.js';
import { DepthSorter } from '../visibility/depth-sorter.js';
import { RenderState } from './render-state.js';
import { View } from './view.js';

/** What the scene manager needs of the engine. */
interface SceneManagerHost {
  /** The size of the canvas, brought up to date. */
  measureCanvas(): Size;
  draw(state: RenderState): void;
}

/**
 * Selects and draws one view at a time, and keeps earlier selections on a stack: `engine.sceneManager`.
 *
 * @example
 * const { sceneManager } = engine;
 * sceneManager.update(mainView);
 * sceneManager.save();
 * sceneManager.update(monitorView);
 * sceneManager.render();
 * sceneManager.restore();
 * sceneManager.render(); // the main view, not culled again
 * @category Views
 */
export class SceneManager {
  readonly #host: SceneManagerHost;
  readonly #maxSaves: number;
  readonly #sorter = new DepthSorter();
  readonly #statesOfView = new WeakMap<View, WeakMap<Scene, RenderState[]>>();
  readonly #stack: (RenderState | null)[] = [];
  /** Where on the stack the engine's own saves lie. */
  readonly #engineSaves: number[] = [];
  #state: RenderState | null = null;

  /** @internal */
  constructor(host: SceneManagerHost, maxSaves: number) {
    this.#host = host;
    this.#maxSaves = maxSaves;
  }

  /** The state that `render` draws; `null` before the first `update`. */
  get state(): RenderState | null {
    return this.#state;
  }

  /** How many states are saved, not counting the engine's own nesting. */
  get depth(): number {
    return this.#stack.length - this.#engineSaves.length;
  }

  /** Selects all that is needed to draw `view`, and makes that the current state. It draws nothing. */
  update(view: View): RenderState {
    checkInstance('SceneManager', 'the view', view, View);
    // This comes first, since a resize listener may change the view.
    const canvas = this.#host.measureCanvas();
    const state = this.#unsavedState(view);
    const store = view.scene._store;
    if (store.hasChanges) store.refresh();
    state._select(canvas, this.#sorter);
    return (this.#state = state);
  }

  /**
   * Draws the current state: its meshes where they are now, from where its camera was at the update.
   * @throws `NO_RENDER_STATE` before any update.
   */
  render(): void {
    const state = this.#state;
    if (!state) {
      throw new EngineError(
        'NO_RENDER_STATE',
        'SceneManager: there is nothing to render. Call update(view) first.',
      );
    }
    // Hold the state, so that an update during the draw cannot reuse it.
    this.#saveForEngine();
    try {
      this.#host.draw(state);
    } finally {
      this.#restoreForEngine();
    }
  }

  /**
   * Keeps the current state, with its selection, order and camera, until the matching `restore`.
   * @throws `SAVE_OVERFLOW` past the engine's `maxSaves`.
   */
  save(): void {
    if (this.depth >= this.#maxSaves) {
      throw new EngineError(
        'SAVE_OVERFLOW',
        `SceneManager: ${this.#maxSaves} states are saved already. ` +
          "Match each save() with a restore(), or raise the Engine's maxSaves.",
      );
    }
    this.#push();
  }

  /**
   * Makes the last saved state current again.
   * @throws `NOTHING_SAVED` if there is none.
   */
  restore(): void {
    if (this.#stack.length === (this.#engineSaves.at(-1) ?? -1) + 1) {
      throw new EngineError(
        'NOTHING_SAVED',
        'SceneManager: there is no state to restore. Call save() first.',
      );
    }
    this.#pop();
  }

  /** @internal Saves, updates `view`, hands its state to `plan`, and restores. */
  _nest(view: View, plan: (state: RenderState) => void): void {
    this.#saveForEngine();
    try {
      plan(this.update(view));
    } finally {
      this.#restoreForEngine();
    }
  }

  /** A save that does not count against `maxSaves`, and that `restore` cannot undo. */
  #saveForEngine(): void {
    this.#engineSaves.push(this.#stack.length);
    this.#push();
  }

  /** Also undoes any saves that a callback left open. */
  #restoreForEngine(): void {
    const height = this.#engineSaves.pop()!;
    while (this.#stack.length > height) this.#pop();
  }

  #push(): void {
    if (this.#state) this.#state._holds++;
    this.#stack.push(this.#state);
  }

  #pop(): void {
    this.#state = this.#stack.pop()!;
    if (this.#state) this.#state._holds--;
  }

  /**
   * A view has one state for each scene that it shows, so that none keeps an earlier scene alive. It has more only while that
   * one is held and the view is updated again.
   */
  #unsavedState(view: View): RenderState {
    let byScene = this.#statesOfView.get(view);
    if (!byScene) this.#statesOfView.set(view, (byScene = new WeakMap()));
    let states = byScene.get(view.scene);
    if (!states) byScene.set(view.scene, (states = []));
    let index = 0;
    while (index < states.length && states[index]._holds > 0) index++;
    return (states[index] ??= new RenderState(view));
  }
}
