/** Such as 1:05.30. */
export function formatTime(seconds: number | undefined): string {
  if (seconds === undefined || !Number.isFinite(seconds)) return '–:––.––';
  const hundredths = Math.round(Math.max(seconds, 0) * 100);
  const rest = ((hundredths % 6000) / 100).toFixed(2);
  return `${Math.floor(hundredths / 6000)}:${rest.padStart(5, '0')}`;
}

/** Such as −0.42, for that much faster. */
export function formatGap(seconds: number): string {
  return (seconds < 0 ? '−' : '+') + Math.abs(seconds).toFixed(2);
}

export function suffixOf(rank: number): string {
  return ['st', 'nd', 'rd'][rank - 1] ?? 'th';
}

export function ordinal(rank: number): string {
  return rank + suffixOf(rank);
}
