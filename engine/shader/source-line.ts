/** A line of GLSL that remembers where its author wrote it. */
export interface SourceLine {
  readonly text: string;
  readonly file: string;
  /** Counted from 1. */
  readonly line: number;
}

export function joinLines(lines: readonly SourceLine[]): string {
  return lines.map(({ text }) => text).join('\n');
}

/** Replaces everything but line ends with spaces, so that what follows keeps its line numbers. */
export function blanked(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}
