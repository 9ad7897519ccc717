import { checkInstance, checkMask, checkNumber, invalid } from '../../core/checks.js';
import { rejectUnknownOptions } from '../../core/options.js';
import { ImageHandle } from '../../graph/frame-graph.js';
import type {
  DrawMeshesOptions,
  EffectContext,
  EffectHistory,
  EffectImage,
  ViewMatrices,
} from '../../render/view/effect.js';
import { matricesOf } from '../../render/view/view-matrices.js';
import { Material } from '../../resources/material.js';
import type { EffectPlanner } from './effect-planner.js';
import { SceneImages } from './scene-images.js';

/** What an effect's `render` is given. It checks the effect's arguments, and shows nothing of the planner behind it. */
export class PlannerContext implements EffectContext {
  readonly #planner: EffectPlanner;

  constructor(planner: EffectPlanner) {
    this.#planner = planner;
  }

  /** For the engine's own effects. It is static so that users' effects cannot reach it through the context. */
  static plannerOf(context: EffectContext): EffectPlanner {
    return (context as PlannerContext).#planner;
  }

  get color(): EffectImage {
    return this.#planner.color;
  }

  get depth(): EffectImage {
    return this.#planner.view.part(SceneImages).depth;
  }

  get normal(): EffectImage {
    return this.#planner.view.part(SceneImages).normal;
  }

  get matrices(): ViewMatrices {
    return matricesOf(this.#planner.view.camera);
  }

  get previousMatrices(): ViewMatrices {
    return matricesOf(this.#planner.view.previousCamera);
  }

  target(scale = 1): EffectImage {
    const { view, owner } = this.#planner;
    return view.createImage(checkNumber(owner, "a target's scale", scale, 0, 1));
  }

  history(scale = 1): EffectHistory {
    return this.#planner.history(checkNumber(this.#planner.owner, "a history's scale", scale, 0, 1));
  }

  fullscreen(source: string, uniforms: object | null = null, target?: EffectImage): void {
    if (typeof source !== 'string') throw invalid(this.#planner.owner, 'source', 'GLSL in a string', source);
    this.#planner.fullscreen(source, uniforms, this.#checkTarget(target));
  }

  drawMeshes({ layers = 0xffffffff, material = null, target, ...rest }: DrawMeshesOptions = {}): void {
    const { owner } = this.#planner;
    rejectUnknownOptions(owner, rest);
    checkMask(owner, 'layers', layers);
    if (material) checkInstance(owner, 'material', material, Material);
    this.#planner.drawMeshes(layers, material, this.#checkTarget(target));
  }

  /** `undefined` stands for a new `color`. */
  #checkTarget(target: EffectImage | undefined): ImageHandle | undefined {
    const { color, view, owner } = this.#planner;
    if (!target || target === color) return undefined;
    if (target instanceof ImageHandle && target.graph === view.graph) return target;
    throw invalid(
      owner,
      'target',
      'what context.target() or context.history() gave in this call of render',
      target,
    );
  }
}
