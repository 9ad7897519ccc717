import { grown, type UintList } from '../../core/growable.js';
import { RadixSorter } from '../../core/radix-sort.js';
import { Flag, KeyField } from '../../scene/store.enums.js';
import { MOST_PULLED_TRIANGLES, TRIANGLE_COUNT_MASK } from '../gpu-scene/pulling-buffer.js';
import type { KeyTally } from '../visibility/key-tally.js';
import type { DrawList } from './draw-list.js';

const NOT_DRAWN = -1;

/**
 * Batches a queue that may be drawn in any order. It sorts the batch keys into runs that share a draw, and
 * then scatters the meshes to their runs in one pass, which keeps each run front to back.
 */
export class UnorderedBatcher {
  readonly #sorter = new RadixSorter();
  /** By batch key: its run, and the pull range of its entries. */
  #routes: Int32Array = new Int32Array(0);
  /** By run: where its next entry goes. */
  #cursors: Int32Array = new Int32Array(0);

  append(queue: UintList, tally: KeyTally, list: DrawList): void {
    const { items: keys, length } = tally.keys;
    const { fields, count: keyCount, bySlot } = list.store.batchKeys;
    const { pullRanges } = list.scene.tables;
    const routes = (this.#routes = grown(this.#routes, 2 * keyCount));
    this.#cursors = grown(this.#cursors, length);
    // Sort keys that overflow 32 bits still give a usable order, but equal ones no longer imply the same batch.
    const areExact = this.#sort(tally.keys, list) <= 2 ** 32;
    const sortKeys = this.#sorter.keys(length);

    for (let run = 0, end = 0; end < length; run = end) {
      let meshes = 0;
      do {
        const key = keys[end++];
        meshes += tally.counts[key];
        routes[2 * key] = run;
        routes[2 * key + 1] = pullRanges[fields[KeyField.Size * key + KeyField.Geometry]];
      } while (areExact && end < length && sortKeys[end] === sortKeys[run]);
      this.#cursors[run] = reserveRun(keys[run], meshes, list);
    }
    list.batches.distribute(queue, bySlot, routes, this.#cursors);
  }

  /**
   * Sorts batch keys by draw group. Within a group, vertex-pulled geometries come first, by triangle count,
   * then the others by page, winding and geometry, to minimise state changes. Returns an upper bound on the
   * sort keys.
   */
  #sort({ items: keys, length }: UintList, { store, scene, groupRanks }: DrawList): number {
    const { fields } = store.batchKeys;
    const { pullRanges, pageIndices, geometries, geometryCache } = scene.tables;
    const geometryCount = geometries.length;
    const firstPaged = MOST_PULLED_TRIANGLES + 1;
    const shapes = firstPaged + 2 * geometryCache.pages.pageCount * geometryCount;
    const sortKeys = this.#sorter.keys(length);
    for (let i = 0; i < length; i++) {
      const at = KeyField.Size * keys[i];
      const geometry = fields[at + KeyField.Geometry];
      // The shader reverses the winding of mirrored vertex-pulled meshes. Other mirrored meshes need their own draw.
      const pageAndWinding = 2 * pageIndices[geometry] + (fields[at + KeyField.Flags] & Flag.Mirrored);
      const pulledTriangles = pullRanges[geometry] & TRIANGLE_COUNT_MASK;
      const shape = pulledTriangles || firstPaged + pageAndWinding * geometryCount + geometry;
      sortKeys[i] = groupRanks[fields[at + KeyField.Material]] * shapes + shape;
    }
    this.#sorter.sort(keys, length);
    return shapes * (scene.materials.groups.rank() + 1);
  }
}

/** Reserves entries for `meshes` meshes in the batch for `key`, and returns the first. */
function reserveRun(key: number, meshes: number, list: DrawList): number {
  const { fields } = list.store.batchKeys;
  const at = KeyField.Size * key;
  const group = list.groupOf(fields[at + KeyField.Material]);
  const geometry = list.scene.tables.geometries[fields[at + KeyField.Geometry]]!;
  if (!group || (list.options.skipsLinesAndPoints ? geometry.triangleCount : geometry.elementCount) === 0)
    return NOT_DRAWN;
  list.batches.reserve(group, geometry, (fields[at + KeyField.Flags] & Flag.Mirrored) !== 0, meshes);
  return list.batches.skip(meshes);
}
