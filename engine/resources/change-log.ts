const KEPT_CHANGES = 32;

/** The dirty ranges of an array, by version, so that each engine can upload just what it has missed. */
export class ChangeLog {
  readonly #changes: { version: number; start: number; end: number }[] = [];

  record(version: number, start: number, end: number): void {
    const changes = this.#changes;
    if (changes.length === KEPT_CHANGES) {
      const [oldest, next] = changes;
      next.start = Math.min(next.start, oldest.start);
      next.end = Math.max(next.end, oldest.end);
      changes.shift();
    }
    changes.push({ version, start, end });
  }

  /** A range that covers every change after `version`, or `null` if there is none. */
  since(version: number): { start: number; end: number } | null {
    let start = Infinity;
    let end = 0;
    for (const change of this.#changes) {
      if (change.version <= version) continue;
      start = Math.min(start, change.start);
      end = Math.max(end, change.end);
    }
    return start < end ? { start, end } : null;
  }
}
