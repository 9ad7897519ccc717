export function clamp(value: number, low = 0, high = 1): number {
  return Math.min(Math.max(value, low), high);
}

export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** As `%`, but never negative. */
export function wrap(value: number, period: number): number {
  return value - period * Math.floor(value / period);
}

/** The share of a gap that closes in `seconds` at `rate` a second, so that easing is the same at any frame rate. */
export function easing(rate: number, seconds: number): number {
  return 1 - Math.exp(-rate * seconds);
}

/** `from`, then every `step` up to but without `to`. */
export function range(from: number, to: number, step = 1): number[] {
  return Array.from({ length: Math.ceil((to - from) / step) }, (_, i) => from + i * step);
}
