import type { Format } from '../../gpu/formats.js';
import { GpuTexture } from '../../gpu/texture.js';
import type { RenderServices } from '../../render/view/feature.js';
import type { Piece } from './font.js';
import { CELL, cellsFor, rasterise } from './rasterise.js';

/** The texels to an em at each level of detail. text/tiles.glsl has them too. */
export const EMS = [40, 112, 320];
const CELLS_ACROSS = 16;
const CELLS_IN_LAYER = CELLS_ACROSS ** 2;
/** Each sheet stays within 16 MB. */
const MOST_LAYERS = { r8: 16, srgba8: 4 };
/** The cells of the finer levels that a frame may make, and that it may use. A coarser level stands in for the rest. */
const FINE_CELLS_MADE = 96;
const FINE_CELLS_USED = 1536;
/** A glyph that has not been drawn for so many frames makes room before a sheet grows. */
const STALE_FRAMES = 300;

/** One piece at one level of detail. */
export interface Glyph {
  readonly piece: Piece;
  readonly level: number;
  readonly cells: readonly number[];
  /** For each tile: its x and y in ems, and a word with its extent, level and kind. */
  readonly tiles: readonly number[];
  usedAt: number;
}

/** An array texture of equal cells. Every glyph is cut to fit those, so freeing some leaves no gaps. */
class Sheet {
  resource: GpuTexture | null = null;
  readonly freeCells: number[] = [];
  readonly glyphs = new Set<Glyph>();
  readonly #services: RenderServices;
  readonly #format: Format & keyof typeof MOST_LAYERS;

  constructor(services: RenderServices, format: keyof typeof MOST_LAYERS) {
    this.#services = services;
    this.#format = format;
  }

  /** Doubles it, and returns whether it could. */
  grow(): boolean {
    const { device, encoder } = this.#services;
    const old = this.resource;
    const kept = old?.layers ?? 0;
    if (kept === MOST_LAYERS[this.#format]) return false;
    const area = { x: 0, y: 0, width: CELL * CELLS_ACROSS, height: CELL * CELLS_ACROSS };
    const grown = (this.resource = new GpuTexture(device, {
      ...area,
      format: this.#format,
      layers: 2 * kept || 1,
    }));
    for (let layer = 0; layer < kept; layer++) encoder.copy({ color: [old!], layer }, area, grown, layer);
    old?.destroy();
    for (let cell = CELLS_IN_LAYER * kept; cell < CELLS_IN_LAYER * grown.layers; cell++)
      this.freeCells.push(cell);
    return true;
  }

  /** Returns the cell that it has put them in. */
  write(texels: Uint8Array): number {
    const cell = this.freeCells.pop()!;
    const [x, y] = [cell, Math.floor(cell / CELLS_ACROSS)].map((place) => CELL * (place % CELLS_ACROSS));
    this.resource!.writeLayers(
      texels,
      { x, y, width: CELL, height: CELL },
      Math.floor(cell / CELLS_IN_LAYER),
    );
    return cell;
  }
}

/** The glyphs that an engine has drawn lately, within a fixed budget of memory. */
export class GlyphAtlas {
  readonly distances: Sheet;
  readonly colors: Sheet;
  readonly #frame: { readonly index: number };
  readonly #byLevel = EMS.map(() => new Map<Piece, Glyph>());
  /** What the frame of this index has spent, and whether it has run out of cells. */
  #spent = { index: -1, fineMade: 0, fineUsed: 0, isFull: false };

  constructor(services: RenderServices) {
    this.#frame = services.frame;
    this.distances = new Sheet(services, 'r8');
    this.colors = new Sheet(services, 'srgba8');
  }

  /** The glyph at this level or, for now, a coarser one. `null` if the frame has filled the atlas. No pass may be open. */
  glyphOf(piece: Piece, wanted: number): Glyph | null {
    const { index } = this.#frame;
    if (this.#spent.index !== index) this.#spent = { index, fineMade: 0, fineUsed: 0, isFull: false };
    const spent = this.#spent;
    for (let level = wanted; level >= 0; level--) {
      let glyph = this.#byLevel[level].get(piece);
      if (glyph?.usedAt === index) return glyph;
      const fineCells = level > 0 ? cellsFor(piece, EMS[level]) : 0;
      if (spent.fineUsed + fineCells > FINE_CELLS_USED) continue;
      if (!glyph && !spent.isFull && (level === 0 || spent.fineMade < FINE_CELLS_MADE)) {
        spent.fineMade += fineCells;
        glyph = this.#make(piece, level);
      }
      if (!glyph) continue;
      spent.fineUsed += fineCells;
      glyph.usedAt = index;
      return glyph;
    }
    return null;
  }

  destroy(): void {
    this.distances.resource?.destroy();
    this.colors.resource?.destroy();
  }

  #make(piece: Piece, level: number): Glyph | undefined {
    const { tiles, isColored } = rasterise(piece, EMS[level]);
    const sheet = isColored ? this.colors : this.distances;
    const { index } = this.#frame;
    const hasRoom = (): boolean => sheet.freeCells.length >= tiles.length;
    if (!hasRoom()) this.#evict(sheet, index - STALE_FRAMES);
    while (!hasRoom() && sheet.grow());
    // What the last frame drew may yet be drawn in this one, so it goes last.
    if (!hasRoom()) this.#evict(sheet, index - 1);
    if (!hasRoom()) this.#evict(sheet, index);
    if (!hasRoom()) {
      this.#spent.isFull = level === 0;
      return undefined;
    }
    const cells = tiles.map(({ texels }) => sheet.write(texels));
    const words = tiles.flatMap(({ x, y, extent }) => [
      x,
      y,
      extent | (level << 12) | (Number(isColored) << 14),
    ]);
    const glyph = { piece, level, cells, tiles: words, usedAt: -1 };
    sheet.glyphs.add(glyph);
    this.#byLevel[level].set(piece, glyph);
    return glyph;
  }

  /** Frees the glyphs that were last drawn before a frame. */
  #evict(sheet: Sheet, before: number): void {
    for (const glyph of sheet.glyphs) {
      if (glyph.usedAt >= before) continue;
      sheet.glyphs.delete(glyph);
      sheet.freeCells.push(...glyph.cells);
      this.#byLevel[glyph.level].delete(glyph.piece);
    }
  }
}
