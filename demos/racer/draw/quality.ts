import { clamp } from '../maths/scalar.js';
import { LAYER, type Level } from './scenery.js';

type Quality = 'auto' | 'low' | 'medium' | 'high';

/** Every level has the same meshes, lights and glow, so that all look like one game. */
const BARE = { layers: LAYER.base, shadows: 0, effects: false, antialias: false, finery: false };
const DETAILED = { ...BARE, shadows: 0.5, effects: true };
const FULL = { ...DETAILED, layers: LAYER.base | LAYER.luxury, shadows: 1, antialias: true };

export const LEVELS: readonly Level[] = [BARE, DETAILED, FULL, { ...FULL, finery: true }];
const FIXED_LEVELS = { low: 0, medium: 1, high: 3 };
/** The engine lowers the resolution first. Below this scale, it is better to draw less. */
const BLURRED = 0.65;

/** In seconds a frame. */
const SLOW = 1 / 40;
const SMOOTH = 1 / 48;
/** What a browser that is saving power holds frames to, however cheap they are. */
const THROTTLED = 1 / 30;
/** In seconds. */
const SPELL = 0.6;
const FIRST_RETRY = 20;

/** Chooses a level: the one asked for or, on `auto`, from the time that frames take. */
export class Governor {
  quality: Quality = 'auto';
  #level = 0;
  #frames: number[] = [];
  #clock = 0;
  /** For each level that proved too slow: when to try it again, and how long that wait was. */
  readonly #retries = LEVELS.map(() => ({ at: 0, wait: FIRST_RETRY / 2 }));

  get level(): Level {
    return LEVELS[this.quality === 'auto' ? this.#level : FIXED_LEVELS[this.quality]];
  }

  get resolutionScale(): number | 'auto' {
    return this.quality === 'high' ? 1 : 'auto';
  }

  /** Forgets the failures, which were another course's. */
  reset(): void {
    this.#frames = [];
    for (const retry of this.#retries) Object.assign(retry, { at: 0, wait: FIRST_RETRY / 2 });
  }

  /** `scale` is the view's present `resolutionScale`. */
  record(seconds: number, scale: number): void {
    // Frames drawn at a fixed level say nothing about the automatic one.
    if (this.quality !== 'auto') return;
    const frames = this.#frames;
    frames.push(seconds);
    const total = frames.reduce((sum, frame) => sum + frame);
    if (total < SPELL || frames.length < 4) return;
    // The worst frame is left out, as it may be a hidden tab or the last change of level.
    const mean = (total - Math.max(...frames)) / (frames.length - 1);
    this.#frames = [];
    this.#clock += mean * frames.length;
    if (scale === 1 && mean < SMOOTH) this.#rise();
    else if (scale < BLURRED && mean > SLOW && Math.abs(mean / THROTTLED - 1) > 0.02) this.#fall(mean);
  }

  #rise(): void {
    if (this.#clock >= this.#retries[this.#level + 1]?.at) this.#level++;
  }

  #fall(mean: number): void {
    const retry = this.#retries[this.#level];
    retry.wait *= 2;
    retry.at = this.#clock + retry.wait;
    this.#level -= clamp(Math.floor(Math.log2(mean / SLOW)), Math.min(1, this.#level), this.#level);
  }
}
