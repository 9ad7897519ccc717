import { checkInstance, checkNumber, invalid } from '../core/checks.js';
import { PooledImage } from './cache/target-pool.js';
import type { Effect, EffectContext, EffectImage, EffectStage } from './effect.js';
import type { ViewFrame } from './view-frame.js';

const STAGES: readonly EffectStage[] = ['lighting', 'hdr', 'screen'];

/** Keeps effects to the public {@link EffectContext}, and away from the frame behind it. */
class FrameContext implements EffectContext {
  readonly #frame: ViewFrame;
  readonly #borrowResult: () => PooledImage;

  constructor(frame: ViewFrame, borrowResult: () => PooledImage) {
    this.#frame = frame;
    this.#borrowResult = borrowResult;
  }

  get color(): EffectImage {
    return this.#frame.color!;
  }

  target(scale = 1): EffectImage {
    const frame = this.#frame;
    checkNumber(frame.owner, "a target's scale", scale, 0, 1);
    return frame.borrow(frame.renderer.device.hdrFormat, 'single', scale);
  }

  fullscreen(source: string, uniforms: object | null = null, target?: EffectImage): void {
    const frame = this.#frame;
    if (typeof source !== 'string') throw invalid(frame.owner, 'source', 'GLSL in a string', source);
    if (target && target !== frame.color) {
      frame.fullscreen(
        source,
        uniforms,
        checkInstance(frame.owner, 'target', target, PooledImage) as PooledImage,
      );
      return;
    }
    const result = this.#borrowResult();
    frame.fullscreen(source, uniforms, result);
    frame.color = result;
  }
}

/** Runs a view's effects, stage by stage. One that fails is left out, and reported after the frame. */
export class EffectRunner {
  readonly #frame: ViewFrame;
  readonly #context: EffectContext;
  #stage: EffectStage = 'hdr';

  constructor(frame: ViewFrame) {
    const { hdrFormat } = frame.renderer.device;
    this.#frame = frame;
    this.#context = new FrameContext(frame, () =>
      frame.borrow(
        this.#stage === 'hdr' ? hdrFormat : 'rgba8',
        'single',
        this.#stage === 'lighting' ? 0.5 : 1,
      ),
    );
  }

  /** Reports entries of the view's live list that are no effects. */
  check(): void {
    const { view } = this.#frame.state;
    const { problems } = this.#frame.renderer.services;
    const wrong = view.effects.findIndex(isNoEffect);
    if (wrong < 0) return problems.mended(view.effects);
    const wanted = `an effect, such as new Filter(…) or { stage, render } with a stage among ${STAGES.join(', ')}`;
    problems.report(view.effects, invalid(view, `effects[${wrong}]`, wanted, view.effects[wrong]));
  }

  has(stage: EffectStage): boolean {
    for (const effect of this.#frame.state.view.effects) {
      if (this.#isDue(effect, stage)) return true;
    }
    return false;
  }

  run(stage: EffectStage): void {
    const frame = this.#frame;
    const { problems } = frame.renderer.services;
    this.#stage = stage;
    for (const effect of frame.state.view.effects) {
      if (!this.#isDue(effect, stage)) continue;
      const before = frame.color;
      frame.owner = effect.toString === Object.prototype.toString ? 'An effect' : effect;
      try {
        effect.render(this.#context);
        problems.mended(effect);
      } catch (error) {
        frame.color = before;
        // `prepare` runs no uniform functions, so a game may not yet be ready for what an effect does.
        if (!frame.rehearsal) problems.report(effect, error);
      }
      frame.returnSpareImages();
    }
    frame.owner = frame.state.view;
  }

  #isDue(effect: Effect, stage: EffectStage): boolean {
    return (
      !isNoEffect(effect) && effect.stage === stage && (effect.enabled !== false || !!this.#frame.rehearsal)
    );
  }
}

function isNoEffect(effect: Effect): boolean {
  return !STAGES.includes(effect?.stage) || typeof effect.render !== 'function';
}
