import { checkChoice } from '../../core/checks.js';
import { optionsOf, rejectUnknownOptions } from '../../core/options.js';
import type { Effect, EffectStage } from './effect.js';
import type { ViewPlan } from './view-plan.js';

/**
 * An entry of `view.effects` that switches on a part of the renderer. It runs at a fixed place in the frame, wherever it is in the list.
 * @category Effects
 */
export abstract class BuiltInEffect implements Effect {
  abstract readonly stage: EffectStage;
  /** `false` switches it off. */
  enabled: boolean;
  /** @internal */
  readonly _isOfFeature = true;
  /** @internal */
  readonly _worksByPixel = true;
  readonly #name: string;

  /** @internal A subclass takes its own options out first. */
  constructor(name: string, options: { enabled?: boolean }) {
    const { enabled = true, ...rest } = optionsOf(name, options);
    rejectUnknownOptions(name, rest);
    this.#name = name;
    this.enabled = checkChoice(name, 'enabled', enabled, [true, false]);
  }

  /** @hidden */
  render(): void {}

  /** How error messages name it. */
  toString(): string {
    return this.#name;
  }
}

type EffectClass<T> = abstract new (...args: never[]) => T;

/** A view's first effect of a class that is on. In `prepare`, one that is off counts too, so that switching it on compiles nothing. */
export function effectOf<T extends BuiltInEffect>(
  { view, frame }: ViewPlan,
  Type: EffectClass<T>,
): T | undefined {
  return view.effects.find(
    (effect): effect is T => effect instanceof Type && (effect.enabled || !frame.isLive),
  );
}

/** The view whose effects light a view: itself or, for a mirror, the one that sees it. */
export function seerOf(view: ViewPlan): ViewPlan {
  return view.drawsIntoOuter ? seerOf(view.outer!) : view;
}

/**
 * Makes a function that runs `install` at its first call. Effects that add to the mesh shaders do that when the first is made, so
 * that a page that imports the whole engine pays for none that it does not use.
 */
export function onFirstUse(install: () => void): () => void {
  let isInstalled = false;
  return () => {
    if (!isInstalled) install();
    isInstalled = true;
  };
}
