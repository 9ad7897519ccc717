import type { GpuGeometry } from '../cache/gpu-geometry.js';
import type { SelfDrawingNode } from '../self-drawing-node.js';
import type { MirroredTable } from '../tables/mirrored-table.js';
import type { DrawGroup } from './draw-group.js';

/** Which faces of a mesh an entry draws, as in mesh/varyings.glsl. */
export const BOTH_SIDES = 0;
export const BACK_SIDE = 1;
export const FRONT_SIDE = 2;

/** Degenerate triangles that cost about as much as starting another draw. */
const FREE_PADDING = 512;
const HAS_COLORS = 128;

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
}

/**
 * Turns meshes, in drawing order, into entries and draws. Only neighbours merge, so the order is kept.
 * An entry is two words: slot and side, then for a pooled geometry its first corner, colour flag and triangles.
 */
export class Batches {
  readonly items: Batch[] = [];
  count = 0;
  /** The share of a batch's triangles that may be padding. Where order is fixed, padding is the lesser evil. */
  paddingShare = 0;
  readonly #entries: MirroredTable;
  #entryCount = 0;
  #firstChanged = 0;
  #lastChanged = 0;
  #open: Batch | null = null;

  constructor(entries: MirroredTable) {
    this.#entries = entries;
  }

  start(): void {
    this.count = this.#entryCount = 0;
    this.#firstChanged = this.#lastChanged = -1;
    this.#open = null;
  }

  /** Ends the open batch, and returns how many there are. */
  split(): number {
    this.#open = null;
    return this.count;
  }

  /** Marks the entries that differ from the last time for upload, and lets go of what unused batches refer to. */
  finish(): void {
    if (this.#firstChanged >= 0) this.#entries.touch(this.#firstChanged >> 1, (this.#lastChanged >> 1) + 1);
    this.items.length = this.count;
  }

  addPooled(
    group: DrawGroup,
    slotAndSide: number,
    geometry: GpuGeometry,
    first: number,
    triangles: number,
  ): void {
    let batch = this.#open;
    if (batch?.group !== group || batch.geometry !== null || !this.#fits(batch, triangles)) {
      batch = this.#begin(group, null);
    }
    if (triangles > batch.stride) batch.stride = triangles;
    const colorFlag = geometry.geometry.colors ? HAS_COLORS : 0;
    this.#addEntry(
      batch,
      slotAndSide,
      ((geometry.firstCorner + 3 * first) << 8) | colorFlag | triangles,
      triangles,
    );
  }

  addInstance(group: DrawGroup, slotAndSide: number, geometry: GpuGeometry, mirrored: boolean): void {
    let batch = this.#open;
    if (batch?.group !== group || batch.geometry !== geometry || batch.mirrored !== mirrored) {
      batch = this.#begin(group, geometry);
      batch.mirrored = mirrored;
    }
    this.#addEntry(batch, slotAndSide, 0, geometry.geometry.triangleCount);
  }

  /** A mesh with an order of triangles of its own, which needs a draw of its own. */
  addSorted(
    group: DrawGroup,
    slotAndSide: number,
    geometry: GpuGeometry,
    mirrored: boolean,
    firstIndex: number,
  ): void {
    this.split();
    this.addInstance(group, slotAndSide, geometry, mirrored);
    this.#open!.firstSortedIndex = firstIndex;
    this.split();
  }

  addNode(node: SelfDrawingNode): void {
    this.#begin(null, null).node = node;
    this.split();
  }

  #fits(batch: Batch, triangles: number): boolean {
    if (triangles === batch.stride) return true;
    const useful = batch.triangles + triangles;
    const padded = (batch.entryCount + 1) * Math.max(batch.stride, triangles);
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

  #addEntry(batch: Batch, slotAndSide: number, corners: number, triangles: number): void {
    const entry = this.#entryCount++;
    batch.entryCount++;
    batch.triangles += triangles;
    if (2 * entry + 4 > this.#entries.ints.length) this.#entries.reserve((entry >> 1) + 2);
    const { ints } = this.#entries;
    if (ints[2 * entry] === slotAndSide && ints[2 * entry + 1] === corners) return;
    ints[2 * entry] = slotAndSide;
    ints[2 * entry + 1] = corners;
    if (this.#firstChanged < 0) this.#firstChanged = entry;
    this.#lastChanged = entry;
  }
}
