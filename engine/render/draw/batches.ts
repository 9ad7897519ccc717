import type { UintList } from '../../core/growable.js';
import type { GpuGeometry } from '../gpu-scene/gpu-geometry.js';
import type { SelfDrawingNode } from '../self-drawing-node.js';
import { TRIANGLES_OF_A_WORD } from '../gpu-scene/pulling-buffer.js';
import type { MirroredTable } from '../tables/mirrored-table.js';
import type { DrawGroup } from './draw-group.js';

/** Which faces of a mesh an entry draws, as in mesh/varyings.glsl. */
export const BOTH_SIDES = 0;
export const BACK_SIDE = 1;
export const FRONT_SIDE = 2;

/** Degenerate triangles that cost about as much as starting another draw. */
const FREE_PADDING = 512;

/** One draw: a run of entries with one group. */
export class Batch {
  group: DrawGroup | null = null;
  /** The geometry to draw instanced, or `null` if each entry pulls its own triangles from the corner pool. */
  geometry: GpuGeometry | null = null;
  /** Set in place of all else for a node that draws itself. */
  node: SelfDrawingNode | null = null;
  firstEntry = 0;
  entryCount = 0;
  /** The triangles that each entry is given. An entry with fewer is padded. */
  stride = 0;
  /** Not counting padding. */
  triangles = 0;
  mirrored = false;
  /** Where its own order of triangles starts among the view's sorted indices, or -1. */
  firstSortedIndex = -1;

  release(): void {
    this.group = this.geometry = this.node = null;
  }
}

/**
 * Turns meshes, in drawing order, into entries and draws. Only neighbours merge, so the order is kept.
 * An entry is two words: slot and side, then where a pooled geometry's corners are.
 */
export class Batches {
  readonly items: Batch[] = [];
  count = 0;
  /** The share of a batch's triangles that may be padding. Where order is fixed, padding is the lesser evil. */
  paddingShare = 0;
  readonly #entries: MirroredTable;
  #entryCount = 0;
  /** How many batches may still refer to something. */
  #mostCount = 0;
  /** Not 0 if any entry differs from what was there. */
  #differences = 0;
  #open: Batch | null = null;

  constructor(entries: MirroredTable) {
    this.#entries = entries;
  }

  start(): void {
    this.#mostCount = Math.max(this.#mostCount, this.count);
    this.count = this.#entryCount = this.#differences = 0;
    this.#open = null;
  }

  /** Ends the open batch, and returns how many there are. */
  split(): number {
    this.#open = null;
    return this.count;
  }

  /** Marks the entries for upload if they differ from last time, and empties unused batches. */
  finish(): void {
    if (this.#differences !== 0) this.#entries.touch(0, (this.#entryCount + 1) >> 1);
    for (let index = this.count; index < this.#mostCount; index++) this.items[index].release();
    this.#mostCount = 0;
  }

  /** Makes room in a fitting batch for `count` meshes of one shape, which must then be written. */
  reserve(group: DrawGroup, geometry: GpuGeometry, mirrored: boolean, count: number): void {
    const { triangleCount } = geometry;
    if (geometry.firstCorner >= 0) return this.reservePooled(group, triangleCount, count);
    let batch = this.#open;
    if (batch?.group !== group || batch.geometry !== geometry || batch.mirrored !== mirrored) {
      batch = this.#begin(group, geometry);
      batch.mirrored = mirrored;
    }
    this.#extend(batch, triangleCount, count);
  }

  /** As {@link reserve}, for entries that each pull so many `triangles` from the pool. */
  reservePooled(group: DrawGroup, triangles: number, count: number): void {
    let batch = this.#open;
    if (batch?.group !== group || batch.geometry !== null || !this.#fits(batch, triangles, count)) {
      batch = this.#begin(group, null);
    }
    if (triangles > batch.stride) batch.stride = triangles;
    this.#extend(batch, triangles, count);
  }

  write(slotAndSide: number, cornerWord: number): void {
    const { ints } = this.#entries;
    const at = 2 * this.#entryCount++;
    this.#differences |= (ints[at] ^ slotAndSide) | (ints[at + 1] ^ cornerWord);
    ints[at] = slotAndSide;
    ints[at + 1] = cornerWord;
  }

  /** Passes over reserved entries, which {@link deal} then writes. Returns the first. */
  skip(count: number): number {
    this.#entryCount += count;
    return this.#entryCount - count;
  }

  /** `routes` has a run and a corner word for each kind, and `cursors` each run's next entry, or -1 if it is not drawn. */
  deal({ items, length }: UintList, kinds: Uint32Array, routes: Int32Array, cursors: Int32Array): void {
    const { ints } = this.#entries;
    let differences = 0;
    for (let i = 0; i < length; i++) {
      const slot = items[i];
      const route = kinds[slot] << 1;
      const run = routes[route];
      const entry = cursors[run];
      if (entry < 0) continue;
      cursors[run] = entry + 1;
      const at = entry << 1;
      const cornerWord = routes[route + 1];
      differences |= (ints[at] ^ (slot << 2)) | (ints[at + 1] ^ cornerWord);
      ints[at] = slot << 2;
      ints[at + 1] = cornerWord;
    }
    this.#differences |= differences;
  }

  /**
   * Adds the meshes from `start` on to the open batch of pooled ones, for as long as they fit it, and returns where
   * it stopped. `shortcuts` has a group's rank and a corner word for each kind.
   */
  extendPooled(
    { items, length }: UintList,
    start: number,
    kinds: Uint32Array,
    shortcuts: Int32Array,
    rank: number,
  ): number {
    const batch = this.#open!;
    this.#entries.reserve((this.#entryCount + length - start + 1) >> 1);
    const { ints } = this.#entries;
    const { stride } = batch;
    let differences = 0;
    let triangles = 0;
    let next = start;
    for (let at = 2 * this.#entryCount; next < length; next++, at += 2) {
      const slot = items[next];
      const shortcut = kinds[slot] << 1;
      const cornerWord = shortcuts[shortcut + 1];
      const size = cornerWord & TRIANGLES_OF_A_WORD;
      // Up to half of an entry may be padding with no more thought.
      if (shortcuts[shortcut] !== rank || size > stride || 2 * size < stride) break;
      differences |= (ints[at] ^ (slot << 2)) | (ints[at + 1] ^ cornerWord);
      ints[at] = slot << 2;
      ints[at + 1] = cornerWord;
      triangles += size;
    }
    this.#differences |= differences;
    this.#entryCount += next - start;
    batch.entryCount += next - start;
    batch.triangles += triangles;
    return next;
  }

  addNode(node: SelfDrawingNode): void {
    this.#begin(null, null).node = node;
    this.split();
  }

  #fits(batch: Batch, triangles: number, count: number): boolean {
    if (triangles === batch.stride) return true;
    const useful = batch.triangles + count * triangles;
    const padded = (batch.entryCount + count) * Math.max(batch.stride, triangles);
    return padded - useful <= FREE_PADDING + this.paddingShare * padded;
  }

  #begin(group: DrawGroup | null, geometry: GpuGeometry | null): Batch {
    const batch = (this.items[this.count++] ??= new Batch());
    batch.group = group;
    batch.geometry = geometry;
    batch.node = null;
    batch.firstEntry = this.#entryCount;
    batch.entryCount = batch.stride = batch.triangles = 0;
    batch.mirrored = false;
    batch.firstSortedIndex = -1;
    return (this.#open = batch);
  }

  #extend(batch: Batch, triangles: number, count: number): void {
    batch.entryCount += count;
    batch.triangles += count * triangles;
    this.#entries.reserve((this.#entryCount + count + 1) >> 1);
  }
}
