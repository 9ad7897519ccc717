import { invalid } from '../../core/checks.js';
import type { PooledImage } from '../../graph/image-pool.js';
import type { Effect, EffectStage } from '../../render/view/effect.js';
import { FrameContext } from './effect-context.js';
import { Rehearsal } from '../../render/preparing/rehearsal.js';
import type { ViewFrame } from '../../render/view/view-plan.js';

const STAGES: readonly EffectStage[] = ['lighting', 'hdr', 'screen'];

/** Runs a view's effects, stage by stage. One that fails is left out, and reported after the frame. */
export class EffectRunner {
  /** Whether the effect that is running makes the view's last draw. */
  isAtLastFilter = false;
  readonly #frame: ViewFrame;
  readonly #contexts: FrameContext[];
  readonly #made = new Map<string, PooledImage>();
  /** An effect that starts switched off is gone through once, so that switching it on compiles nothing. */
  readonly #met = new WeakSet<Effect>();

  constructor(frame: ViewFrame) {
    this.#frame = frame;
    this.#contexts = STAGES.map((stage) => new FrameContext(frame, stage, this.#made));
  }

  /** Starts a frame, and reports entries of the view's live list that are no effects. */
  start(): void {
    const { view } = this.#frame.state;
    const { problems } = this.#frame.renderer.services;
    if (this.#made.size > 0) this.#made.clear();
    const wrong = view.effects.findIndex(isNoEffect);
    if (wrong < 0) return problems.mended(view.effects);
    const wanted = `an effect, such as new Filter(…) or { stage, render } with a stage among ${STAGES.join(', ')}`;
    problems.report(view.effects, invalid(view, `effects[${wrong}]`, wanted, view.effects[wrong]));
  }

  has(stage: EffectStage): boolean {
    return this.#nextDue(stage, 0) >= 0;
  }

  run(stage: EffectStage): void {
    const { effects } = this.#frame.state.view;
    for (
      let index = this.#nextDue(stage, 0);
      index >= 0 && this.#frame.color;
      index = this.#nextDue(stage, index + 1)
    ) {
      const effect = effects[index];
      this.isAtLastFilter = stage === 'screen' && !!effect._isOneDraw && this.#nextDue(stage, index + 1) < 0;
      this.#runOne(effect);
    }
  }

  #nextDue(stage: EffectStage, start: number): number {
    const { effects } = this.#frame.state.view;
    for (let index = start; index < effects.length; index++) {
      if (this.#isDue(effects[index], stage)) return index;
    }
    return -1;
  }

  #runOne(effect: Effect): void {
    const frame = this.#frame;
    const { problems } = frame.renderer.services;
    const { color, rehearsal } = frame;
    if (!isOn(effect)) frame.rehearsal ??= new Rehearsal();
    this.#met.add(effect);
    frame.owner = effect.toString === Object.prototype.toString ? 'An effect' : effect;
    try {
      effect.render(this.#contexts[STAGES.indexOf(effect.stage)]);
      problems.mended(effect);
    } catch (error) {
      frame.color = color;
      // A game need not yet be ready for what an effect does that is only being compiled.
      if (!frame.rehearsal) problems.report(effect, error);
    }
    if (frame.rehearsal) frame.color = color;
    frame.rehearsal = rehearsal;
    frame.owner = frame.state.view;
    frame.returnSpareImages();
  }

  #isDue(effect: Effect, stage: EffectStage): boolean {
    return !isNoEffect(effect) && effect.stage === stage && (isOn(effect) || !this.#met.has(effect));
  }
}

function isOn({ enabled = true }: Effect): boolean {
  return !!enabled;
}

function isNoEffect(effect: Effect): boolean {
  return !STAGES.includes(effect?.stage) || typeof effect.render !== 'function';
}
