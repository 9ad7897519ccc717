import type { UintList } from '../../core/growable.js';
import type { GpuBuffer } from '../../gpu/buffer.js';
import type { GpuGeometry } from '../gpu-scene/gpu-geometry.js';
import { TRIANGLE_COUNT_MASK } from '../gpu-scene/pulling-buffer.js';
import type { MirroredTable } from '../gpu-scene/table.js';
import type { DrawGroup } from './draw-group.js';

/** Which faces of a mesh an entry draws, as in mesh/varyings.glsl. */
export const BOTH_SIDES = 0;
export const BACK_SIDE = 1;
export const FRONT_SIDE = 2;

/** Padding with this many degenerate triangles costs about as much as another draw call. */
const FREE_PADDING = 512;

/** Consecutive draw-list entries with the same draw group: one draw call, or one draw of a multi-draw. */
export class Batch {
  group: DrawGroup | null = null;
  /** The geometry to draw instanced, or `null` if each entry pulls its own triangles from the vertex-pulling buffer. */
  geometry: GpuGeometry | null = null;
  /** The geometry's automatic level of detail. */
  level = 0;
  firstEntry = 0;
  entryCount = 0;
  /** In a vertex-pulling batch, the triangles drawn for each entry. An entry with fewer is padded with degenerate ones. */
  stride = 0;
  /** The triangles drawn, not counting padding. */
  triangles = 0;
  mirrored = false;
  /** 32-bit indices to draw in place of the geometry's own, from `firstIndex` on. */
  indices: { readonly buffer: GpuBuffer | null } | null = null;
  firstIndex = 0;

  /** Whether `next` needs no other state or buffers, so that one multi-draw can draw both. */
  canJoin(next: Batch): boolean {
    const own = this.geometry;
    const other = next.geometry;
    if (!own || !other || next.group !== this.group || next.mirrored !== this.mirrored) return false;
    const { page } = own.placement!;
    return (
      other.placement!.page === page &&
      !!page.indices &&
      next.indices === this.indices &&
      other.isStatic === own.isStatic
    );
  }

  release(): void {
    this.group = this.geometry = this.indices = null;
  }
}

/**
 * Turns meshes, in drawing order, into draw-list entries and batches. Only neighbours merge, so the order is
 * kept. An entry is two words: the mesh's slot and side, then its pull range (its triangles in the vertex-pulling buffer)
 * or else the error of its level of detail. For multi-draws, the list ends with
 * a record for each batch, as large as an entry, that gives the batch's first entry.
 */
export class Batches {
  readonly items: Batch[] = [];
  count = 0;
  /** The share of a batch's triangles that may be padding. Where the order is fixed, padding costs less than more draws. */
  paddingShare = 0;
  /** The triangles that automatic levels of detail leave out. */
  savedTriangles = 0;
  /** The entry at which the records start. */
  firstRecord = 0;
  readonly #entries: MirroredTable;
  readonly #hasRecords: boolean;
  #entryCount = 0;
  /** The high-water mark of `count`. Batches below it may still hold references. */
  #mostCount = 0;
  /** Non-zero if any entry differs from the last upload. */
  #differences = 0;
  #open: Batch | null = null;

  constructor(entries: MirroredTable, hasRecords: boolean) {
    this.#hasRecords = hasRecords;
    this.#entries = entries;
  }

  start(): void {
    this.#mostCount = Math.max(this.#mostCount, this.count);
    this.count = this.savedTriangles = this.#entryCount = this.#differences = 0;
    this.#open = null;
  }

  /** Ends the open batch, and returns how many there are. */
  split(): number {
    this.#open = null;
    return this.count;
  }

  /** Marks the entries for upload if they have changed, and releases unused batches. */
  finish(): void {
    if (this.#hasRecords) this.#writeRecords();
    if (this.#differences !== 0) this.#entries.touch(0, (this.#entryCount + 1) >> 1);
    for (let index = this.count; index < this.#mostCount; index++) this.items[index].release();
    this.#mostCount = 0;
  }

  /**
   * Reserves entries for `count` meshes of one geometry, in the open batch if it is compatible. They must
   * then be written.
   */
  reserve(group: DrawGroup, geometry: GpuGeometry, mirrored: boolean, count: number, level = 0): void {
    const triangleCount = geometry.trianglesAt(level);
    if (geometry.firstPulled >= 0) return this.reservePulled(group, triangleCount, count);
    let batch = this.#open;
    if (
      batch?.group !== group ||
      batch.geometry !== geometry ||
      batch.mirrored !== mirrored ||
      batch.level !== level
    ) {
      batch = this.#begin(group, geometry);
      batch.mirrored = mirrored;
      batch.level = level;
    }
    this.savedTriangles += count * (geometry.triangleCount - triangleCount);
    this.#extend(batch, triangleCount, count);
  }

  /** As {@link reserve}, for entries that each pull so many `triangles` from the vertex-pulling buffer. */
  reservePulled(group: DrawGroup, triangles: number, count: number): void {
    let batch = this.#open;
    if (batch?.group !== group || batch.geometry !== null || !this.#fits(batch, triangles, count)) {
      batch = this.#begin(group, null);
    }
    if (triangles > batch.stride) batch.stride = triangles;
    this.#extend(batch, triangles, count);
  }

  write(slotAndSide: number, word: number): void {
    const { ints } = this.#entries;
    const at = 2 * this.#entryCount++;
    this.#differences |= (ints[at] ^ slotAndSide) | (ints[at + 1] ^ word);
    ints[at] = slotAndSide;
    ints[at + 1] = word;
  }

  slotAt(entry: number): number {
    return this.#entries.ints[2 * entry] >> 2;
  }

  /** Skips reserved entries, which {@link distribute} then writes. Returns the first. */
  skip(count: number): number {
    this.#entryCount += count;
    return this.#entryCount - count;
  }

  /**
   * Writes each mesh's entry into its bucket, as a counting sort's scatter step does. `routes` has a first bucket
   * and a pull range for each batch key, and a mesh's level is added to that bucket. `buckets` has each one's next entry, or
   * -1 if it is not drawn, and its error.
   */
  distribute(
    { items, length }: UintList,
    keys: Uint32Array,
    routes: Int32Array,
    levels: Uint8Array | null,
    buckets: Int32Array,
  ): void {
    const { ints } = this.#entries;
    let differences = 0;
    for (let i = 0; i < length; i++) {
      const slot = items[i];
      const route = keys[slot] << 1;
      const bucket = (routes[route] + (levels ? levels[i] : 0)) << 1;
      const entry = buckets[bucket];
      if (entry < 0) continue;
      buckets[bucket] = entry + 1;
      const at = entry << 1;
      const word = routes[route + 1] | buckets[bucket + 1];
      differences |= (ints[at] ^ (slot << 2)) | (ints[at + 1] ^ word);
      ints[at] = slot << 2;
      ints[at + 1] = word;
    }
    this.#differences |= differences;
  }

  /**
   * Appends meshes from `start` on to the open vertex-pulling batch while they fit it, and returns where it
   * stopped. `shortcuts` has a draw group's rank and a pull range for each batch key.
   */
  extendPulled(
    items: Uint32Array,
    start: number,
    keys: Uint32Array,
    shortcuts: Int32Array,
    rank: number,
  ): number {
    const batch = this.#open!;
    const { length } = items;
    this.#entries.reserve((this.#entryCount + length - start + 1) >> 1);
    const { ints } = this.#entries;
    const { stride } = batch;
    let differences = 0;
    let triangles = 0;
    let next = start;
    for (let at = 2 * this.#entryCount; next < length; next++, at += 2) {
      const slot = items[next];
      const shortcut = keys[slot] << 1;
      const pullRange = shortcuts[shortcut + 1];
      const size = pullRange & TRIANGLE_COUNT_MASK;
      // An entry that is up to half padding always fits.
      if (shortcuts[shortcut] !== rank || size > stride || 2 * size < stride) break;
      differences |= (ints[at] ^ (slot << 2)) | (ints[at + 1] ^ pullRange);
      ints[at] = slot << 2;
      ints[at + 1] = pullRange;
      triangles += size;
    }
    this.#differences |= differences;
    this.#entryCount += next - start;
    batch.entryCount += next - start;
    batch.triangles += triangles;
    return next;
  }

  #writeRecords(): void {
    this.firstRecord = this.#entryCount;
    if (this.count < 2) return;
    this.#entries.reserve((this.#entryCount + this.count + 1) >> 1);
    for (let index = 0; index < this.count; index++) this.write(this.items[index].firstEntry, 0);
  }

  #fits(batch: Batch, triangles: number, count: number): boolean {
    if (triangles === batch.stride) return true;
    const useful = batch.triangles + count * triangles;
    const padded = (batch.entryCount + count) * Math.max(batch.stride, triangles);
    return padded - useful <= FREE_PADDING + this.paddingShare * padded;
  }

  #begin(group: DrawGroup, geometry: GpuGeometry | null): Batch {
    const batch = (this.items[this.count++] ??= new Batch());
    batch.group = group;
    batch.geometry = geometry;
    batch.firstEntry = this.#entryCount;
    batch.entryCount = batch.stride = batch.triangles = batch.level = 0;
    batch.mirrored = false;
    batch.indices = null;
    return (this.#open = batch);
  }

  #extend(batch: Batch, triangles: number, count: number): void {
    batch.entryCount += count;
    batch.triangles += count * triangles;
    this.#entries.reserve((this.#entryCount + count + 1) >> 1);
  }
}
