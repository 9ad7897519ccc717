/*
 * Cuts a paragraph into clusters that can be drawn apart from each other, and puts those of a line in their visual order.
 * Most are single letters, which all labels share. In a script whose letters join or change places, a cluster is a word,
 * so that the browser does the shaping.
 */
import bidiFactory, { type Bidi } from 'bidi-js';

/** It keeps a cluster's canvas small, whatever the input. */
const LONGEST_CLUSTER = 64;

const PLAIN_LATIN = /^[\x20-\xac\xae-\u02af]*$/;
/** Letters of any but these scripts are shaped as words. The tatweel joins them, though its script is Common. */
const SHAPED =
  /^(\u0640|[^\p{N}\p{P}\p{sc=Common}\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\p{sc=Hani}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}])/u;
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const BREAKS_AFTER = /^[ \-\u2010\u2013\u2014\u200b\u3000]/;
const IDEOGRAPHIC = /^[\p{sc=Hani}\p{sc=Hira}\p{sc=Kana}\u3001-\u303f\uff01-\uff60]/u;
const NEVER_STARTS_LINE = /^[\p{Pe}\p{Pf}\p{Po}\u30fc\u3005 ]/u;
const NEVER_ENDS_LINE = /^[\p{Ps}\p{Pi}]/u;

let segmenters: Record<'grapheme' | 'word', Intl.Segmenter> | undefined;
let bidi: Bidi | undefined;

export function clustersOf(paragraph: string): string[] {
  // Segmenting is slow, and labels that change in every frame are mostly of this kind.
  if (PLAIN_LATIN.test(paragraph)) return paragraph.split('');
  segmenters ??= {
    grapheme: new Intl.Segmenter(),
    word: new Intl.Segmenter(undefined, { granularity: 'word' }),
  };
  const wordStarts = new Set(Array.from(segmenters.word.segment(paragraph), ({ index }) => index));
  const clusters: string[] = [];
  for (const { segment, index } of segmenters.grapheme.segment(paragraph)) {
    const last = clusters.at(-1) ?? '';
    const joins =
      !wordStarts.has(index) && SHAPED.test(segment) && SHAPED.test(last) && last.length < LONGEST_CLUSTER;
    if (joins) clusters[clusters.length - 1] += segment;
    else clusters.push(segment.slice(0, LONGEST_CLUSTER));
  }
  return clusters;
}

/** Whether the font may kern it against its neighbour. */
export function isKerned(cluster: string): boolean {
  return cluster.length === 1 && cluster < '\u0590';
}

/** The common cases of Unicode's line breaking. Two shaped clusters in a row are words of a script without spaces, such as Thai. */
export function mayBreakBetween(before: string, after: string): boolean {
  if (before === ' ') return after !== ' ';
  if (NEVER_STARTS_LINE.test(after) || NEVER_ENDS_LINE.test(before)) return false;
  if (BREAKS_AFTER.test(before)) return before !== '-' || !/\d/.test(after);
  return IDEOGRAPHIC.test(before) || IDEOGRAPHIC.test(after) || (SHAPED.test(before) && SHAPED.test(after));
}

/** Gives a function that puts a paragraph's clusters from `start` up to `end` in their order from left to right. */
export function visualOrderOf(
  paragraph: string,
  clusters: readonly string[],
): (start: number, end: number) => string[] {
  if (!RIGHT_TO_LEFT.test(paragraph)) return (start, end) => clusters.slice(start, end);
  const { getEmbeddingLevels, getReorderSegments, getMirroredCharacter } = (bidi ??= bidiFactory());
  const standIns = clusters.map(standInFor).join('');
  const embedding = getEmbeddingLevels(standIns);
  return (start, end) => {
    const line = clusters
      .slice(start, end)
      .map(
        (cluster, index) =>
          (embedding.levels[start + index] % 2 === 1 && getMirroredCharacter(cluster)) || cluster,
      );
    for (const [first, last] of start < end ? getReorderSegments(standIns, embedding, start, end - 1) : [])
      line.splice(first - start, last + 1 - first, ...line.slice(first - start, last + 1 - start).reverse());
    return line;
  };
}

/** One UTF-16 unit with the cluster's direction, since the library works on those. */
function standInFor(cluster: string): string {
  if (cluster.codePointAt(0)! <= 0xffff) return cluster[0];
  if (RIGHT_TO_LEFT.test(cluster)) return '\u05d0';
  return /^\p{L}/u.test(cluster) ? 'a' : '!';
}
