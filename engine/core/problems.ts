/** Holds faults that are found in a frame until it is finished, so that one bad material costs only itself. */
export class Problems {
  readonly #announce: (error: unknown) => void;
  readonly #toThrow: unknown[] = [];
  readonly #toAnnounce: unknown[] = [];
  readonly #standing = new WeakMap<object, string>();
  readonly #mentioned = new WeakSet<object>();

  constructor(announce: (error: unknown) => void) {
    this.#announce = announce;
  }

  /** Reports a fault of `culprit`, unless it is the one that was last reported and has not been mended. */
  report(culprit: object, error: unknown): void {
    if (this.#standing.get(culprit) === String(error)) return;
    this.#standing.set(culprit, String(error));
    this.#toThrow.push(error);
  }

  mended(culprit: object): void {
    this.#standing.delete(culprit);
  }

  /** For a fault that leaves the picture whole, as a failed reload does. */
  announce(error: unknown): void {
    this.#toAnnounce.push(error);
  }

  /** True once for each `culprit`, for a fault that is told only once. */
  isFirstMention(culprit: object): boolean {
    const isFirst = !this.#mentioned.has(culprit);
    this.#mentioned.add(culprit);
    return isFirst;
  }

  /** Throws the first fault. Only one can be thrown, so the others are announced. */
  settle(): void {
    if (this.#toThrow.length + this.#toAnnounce.length === 0) return;
    const faults = this.#toThrow.splice(0);
    for (const error of [...this.#toAnnounce.splice(0), ...faults.slice(1)]) this.#announce(error);
    if (faults.length > 0) throw faults[0];
  }
}
