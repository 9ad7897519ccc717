const KEPT_CHANGES = 32;
/** Uploading a gap of this many numbers is cheaper than starting another upload. */
const BRIDGED_NUMBERS = 256;

export interface Span {
  start: number;
  end: number;
}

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

  /** Ranges that cover every change after `version`, in order and apart. */
  since(version: number): Span[] {
    const spans: Span[] = [];
    const changes = this.#changes.filter((change) => change.version > version && change.start < change.end);
    for (const { start, end } of changes.sort((a, b) => a.start - b.start)) {
      const last = spans.at(-1);
      if (last && start <= last.end + BRIDGED_NUMBERS) last.end = Math.max(last.end, end);
      else spans.push({ start, end });
    }
    return spans;
  }
}
