/** In seconds a frame. */
const TARGET = 1 / 60;
/** A frame time up to this is accepted if fewer pixels do not shorten it: the screen, a cap or the game's own code sets it. */
const PLAYABLE = 1 / 23;
/** Frames count as slow from this multiple of the target on. */
const SLOW = 1.15;
const LEAST_SCALE = 0.35;
const RISE = 1.06;
/** Each decision takes the median of at least so many frames and seconds, so that a hitch changes nothing. */
const SPELL_FRAMES = 5;
const SPELL_SECONDS = 0.4;
/** In seconds. The wait before trying a scale that proved too slow doubles each time, so that it does not pump. */
const FIRST_WAIT = 4;
const LONGEST_WAIT = 120;

/** Chooses the scale of `resolutionScale: 'auto'`. A display's rhythm hides any time to spare, so it can only try for more. */
export class ResolutionGovernor {
  scale = 1;
  #target = TARGET;
  #intervals: number[] = [];
  #lastTime = NaN;
  #scaleBeforeRise: number | null = null;
  /** The last scale that was too slow, and when to try it again. */
  #ceiling = Infinity;
  #retryAt = 0;
  /** Where the present run of falls began. */
  #descent: { scale: number; interval: number } | null = null;
  #wait = FIRST_WAIT;

  /** Takes the time of a frame in which the view is drawn. */
  record(time: number): void {
    const intervals = this.#intervals;
    if (time > this.#lastTime) intervals.push(time - this.#lastTime);
    this.#lastTime = time;
    if (intervals.length < SPELL_FRAMES || intervals.reduce((sum, next) => sum + next) < SPELL_SECONDS)
      return;
    const median = intervals.sort((a, b) => a - b)[intervals.length >> 1];
    this.#intervals = [];
    if (median < SLOW * TARGET) this.#target = TARGET;
    if (median > SLOW * this.#target) this.#fall(median, time);
    else this.#rise(time);
  }

  #fall(interval: number, time: number): void {
    this.#descent ??= { scale: this.scale, interval };
    if (this.scale === LEAST_SCALE && interval < PLAYABLE && interval > 0.9 * this.#descent.interval) {
      this.scale = this.#descent.scale;
      this.#target = interval;
      this.#ceiling = Infinity;
      return;
    }
    this.#wait = this.#scaleBeforeRise ? Math.min(2 * this.#wait, LONGEST_WAIT) : FIRST_WAIT;
    this.#ceiling = this.scale;
    this.#retryAt = time + this.#wait;
    const fitting = this.scale * Math.max(Math.sqrt(this.#target / interval), 0.75);
    this.scale = this.#scaleBeforeRise ?? Math.max(fitting, LEAST_SCALE);
    this.#scaleBeforeRise = null;
  }

  #rise(time: number): void {
    this.#descent = null;
    const next = Math.min(RISE * this.scale, 1);
    const mayRise = next > this.scale && (next < this.#ceiling || time >= this.#retryAt);
    this.#scaleBeforeRise = mayRise ? this.scale : null;
    if (mayRise) this.scale = next;
  }
}
