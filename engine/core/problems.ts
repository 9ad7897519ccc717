/** Defers the errors of a frame until it is finished, so that one bad material does not stop the rest from being drawn. */
export class Problems {
  readonly #announce: (error: unknown) => void;
  readonly #toThrow: unknown[] = [];
  readonly #toAnnounce: unknown[] = [];
  readonly #standing = new WeakMap<object, string>();
  readonly #mentioned = new WeakSet<object>();

  constructor(announce: (error: unknown) => void) {
    this.#announce = announce;
  }

  /** Queues an error to be thrown, unless `culprit` last reported the same error and has not been mended since. */
  report(culprit: object, error: unknown): void {
    if (this.#standing.get(culprit) === String(error)) return;
    this.#standing.set(culprit, String(error));
    this.#toThrow.push(error);
  }

  /** Queues the error that has ended a frame early. It is the one to throw. */
  interrupt(error: unknown): void {
    this.#toThrow.unshift(error);
  }

  mended(culprit: object): void {
    this.#standing.delete(culprit);
  }

  /**
   * Queues an error to be emitted as an event, not thrown. For one that leaves the picture intact, such as a
   * failed reload.
   */
  announce(error: unknown): void {
    this.#toAnnounce.push(error);
  }

  /** True only on the first call for each `culprit`, for errors that are reported once. */
  isFirstMention(culprit: object): boolean {
    const isFirst = !this.#mentioned.has(culprit);
    this.#mentioned.add(culprit);
    return isFirst;
  }

  /** Throws the first queued error. Only one can be thrown, so the others are emitted as events. */
  settle(): void {
    if (this.#toThrow.length + this.#toAnnounce.length === 0) return;
    const faults = this.#toThrow.splice(0);
    for (const error of [...this.#toAnnounce.splice(0), ...faults.slice(1)]) this.#announce(error);
    if (faults.length > 0) throw faults[0];
  }
}
