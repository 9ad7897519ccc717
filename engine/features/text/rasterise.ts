/* Draws a piece of text with the browser, and cuts it into tiles for the atlas. text/tiles.glsl has the same numbers. */
import { linearToSrgb, srgbToLinear } from '../../core/color.js';
import { signedDistances } from './distance-field.js';
import type { Piece } from './font.js';

/** In texels. A cell of the atlas holds a tile, and around it a border of its neighbours for filtering. */
export const CELL = 64;
const BORDER = 3;
const TILE = CELL - 2 * BORDER;
/** How far from a letter's edge distances are stored, in ems. */
export const SPREAD = 0.2;
/** The stored value at the edge. Most of the range goes to the outside, where outlines are. */
const OUTSIDE_SHARE = 0.75;

export interface Tile {
  /** Its top left, in ems from the start of the piece's baseline. */
  readonly x: number;
  readonly y: number;
  /** The width and the height that are in use, in texels, with six bits for each. */
  readonly extent: number;
  /** A cell's distances or, for a coloured piece, its premultiplied sRGB texels. */
  readonly texels: Uint8Array;
}

let context: OffscreenCanvasRenderingContext2D | undefined;

/** About how many cells a piece takes with so many texels to the em. */
export function cellsFor({ left, right, top, bottom }: Piece, em: number): number {
  return (
    Math.ceil(((right - left + 2 * SPREAD) * em) / TILE) *
    Math.ceil(((bottom - top + 2 * SPREAD) * em) / TILE)
  );
}

/** Tiles that are empty are left out. */
export function rasterise(piece: Piece, em: number): { tiles: Tile[]; isColored: boolean } {
  const [left, top] = [piece.left, piece.top].map((edge) => Math.floor((edge - SPREAD) * em));
  const width = Math.ceil((piece.right + SPREAD) * em) - left;
  const height = Math.ceil((piece.bottom + SPREAD) * em) - top;
  const image = draw(piece, em, BORDER - left, BORDER - top, width + 2 * BORDER, height + 2 * BORDER);
  const isColored = hasColor(image);
  const channels = isColored ? 4 : 1;
  const whole = isColored ? premultiplied(image) : encoded(signedDistances(image), SPREAD * em);

  const tiles: Tile[] = [];
  for (let y = 0; y < height; y += TILE) {
    for (let x = 0; x < width; x += TILE) {
      const texels = new Uint8Array(channels * CELL * CELL);
      const rowLength = channels * Math.min(CELL, image.width - x);
      for (let row = 0; row < CELL && y + row < image.height; row++) {
        const from = channels * ((y + row) * image.width + x);
        texels.set(whole.subarray(from, from + rowLength), channels * CELL * row);
      }
      const extent = Math.min(width - x, TILE) | (Math.min(height - y, TILE) << 6);
      if (texels.some((value) => value > 0))
        tiles.push({ x: (left + x) / em, y: (top + y) / em, extent, texels });
    }
  }
  return { tiles, isColored };
}

function draw(
  { font, text }: Piece,
  em: number,
  x: number,
  y: number,
  width: number,
  height: number,
): ImageData {
  context ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
  Object.assign(context.canvas, { width, height });
  context.clearRect(0, 0, width, height);
  font.applyTo(context, em);
  context.fillStyle = '#fff';
  context.fillText(text, x, y);
  return context.getImageData(0, 0, width, height);
}

/** It was drawn in white, so any other colour is the font's own, as an emoji's is. */
function hasColor({ data }: ImageData): boolean {
  for (let at = 0; at < data.length; at += 4)
    if (data[at + 3] > 128 && Math.min(data[at], data[at + 1], data[at + 2]) < 224) return true;
  return false;
}

function premultiplied({ data }: ImageData): Uint8ClampedArray {
  return data.map((value, i) => {
    const alpha = data[i | 3] / 255;
    return i % 4 === 3 || alpha === 1 || alpha === 0
      ? value * Math.ceil(alpha)
      : 255 * linearToSrgb(alpha * srgbToLinear(value / 255));
  });
}

function encoded(distances: Float32Array, spread: number): Uint8ClampedArray {
  return new Uint8ClampedArray(
    distances.map((distance) => 255 * (OUTSIDE_SHARE + (OUTSIDE_SHARE * distance) / spread)),
  );
}
