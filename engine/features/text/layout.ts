import { clustersOf, isKerned, mayBreakBetween, visualOrderOf } from './clusters.js';
import type { Font, Piece } from './font.js';

export interface LayoutOptions {
  readonly font: Font;
  /** In ems. */
  readonly maxWidth: number;
  readonly lineHeight: number;
  /** The share of each line's width that lies left of the origin, and of the whole height that lies above it. */
  readonly left: number;
  readonly above: number;
}

/** A text's pieces and their places, in ems from its origin, with y down. */
export class Layout {
  readonly pieces: Piece[] = [];
  /** The x and y at which each piece's baseline starts. */
  readonly places: number[] = [];
  readonly width: number = 0;
  readonly height: number;
  /** Around its ink: left, top, right and bottom. */
  readonly bounds = [0, 0, 0, 0];

  constructor(text: string, { font, maxWidth, lineHeight, left, above }: LayoutOptions) {
    const lines = text
      .replaceAll('\t', '    ')
      .split(/\r\n|[\n\r\u2028\u2029]/)
      .flatMap((paragraph) => linesOf(paragraph, font, maxWidth));
    this.height = lines.length * lineHeight;
    for (let row = 0; row < lines.length; row++) {
      const pieces = lines[row].map((cluster) => font.pieceOf(cluster));
      const advances = pieces.map((piece, index) => advanceOf(piece, pieces[index + 1]));
      const width = advances.reduce((sum, advance) => sum + advance, 0);
      const y = (row + 0.5) * lineHeight + font.baseline - above * this.height;
      let x = -left * width;
      pieces.forEach((piece, index) => {
        if (piece.right > piece.left && piece.bottom > piece.top) this.#add(piece, x, y);
        x += advances[index];
      });
      this.width = Math.max(this.width, width);
    }
  }

  #add(piece: Piece, x: number, y: number): void {
    const { bounds } = this;
    if (this.pieces.length === 0) bounds.splice(0, 4, Infinity, Infinity, -Infinity, -Infinity);
    this.pieces.push(piece);
    this.places.push(x, y);
    bounds[0] = Math.min(bounds[0], x + piece.left);
    bounds[1] = Math.min(bounds[1], y + piece.top);
    bounds[2] = Math.max(bounds[2], x + piece.right);
    bounds[3] = Math.max(bounds[3], y + piece.bottom);
  }
}

function advanceOf(piece: Piece, next: Piece | undefined): number {
  return (
    piece.advance +
    (next && isKerned(piece.text) && isKerned(next.text) ? piece.font.kerning(piece, next) : 0)
  );
}

/** Each line's clusters, from left to right. A word that is too wide for a line of its own is broken anywhere. */
function linesOf(paragraph: string, font: Font, maxWidth: number): string[][] {
  const clusters = clustersOf(paragraph);
  const inOrder = visualOrderOf(paragraph, clusters);
  const lines: string[][] = [];
  let start = 0;
  let lastBreak = 0;
  let width = 0;
  for (let index = 0; maxWidth < Infinity && index < clusters.length; index++) {
    const piece = font.pieceOf(clusters[index]);
    if (index > start && mayBreakBetween(clusters[index - 1], piece.text)) lastBreak = index;
    if (index > start && piece.text !== ' ' && width + piece.advance > maxWidth * (1 + 1e-6)) {
      const next = lastBreak > start ? lastBreak : index;
      let end = next;
      while (end > start && clusters[end - 1] === ' ') end--;
      lines.push(inOrder(start, end));
      start = next;
      index = next - 1;
      width = 0;
    } else {
      width += advanceOf(piece, index + 1 < clusters.length ? font.pieceOf(clusters[index + 1]) : undefined);
    }
  }
  return [...lines, inOrder(start, clusters.length)];
}
