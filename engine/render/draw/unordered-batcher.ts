import { grown, UintList } from '../../core/growable.js';
import { RadixSorter } from '../../core/radix-sort.js';
import { Flag, KeyField } from '../../scene/store.enums.js';
import type { GpuGeometry } from '../gpu-scene/gpu-geometry.js';
import { MOST_PULLED_TRIANGLES, TRIANGLE_COUNT_MASK } from '../gpu-scene/pulling-buffer.js';
import type { KeyTally } from '../visibility/key-tally.js';
import { LevelPicker } from './detail-levels.js';
import type { DrawList } from './draw-list.js';

const NOT_DRAWN = -1;

/**
 * Batches a queue that may be drawn in any order. It sorts the batch keys into runs that share a geometry and a draw group.
 * A run has a bucket for each level of detail. One pass then scatters the meshes to their buckets, which keeps each front to back.
 */
export class UnorderedBatcher {
  readonly #sorter = new RadixSorter();
  readonly #picker = new LevelPicker();
  /** One key of each run. */
  readonly #runs = new UintList();
  /** By batch key: its first bucket, and its pull range. */
  #routes: Int32Array = new Int32Array(0);
  /** Two numbers for each: at first how many meshes it has, and in the end those that `Batches.distribute` takes. */
  #buckets: Int32Array = new Int32Array(0);

  append(queue: UintList, tally: KeyTally, list: DrawList): void {
    const { store, scene, options } = list;
    const { bySlot } = store.batchKeys;
    const levels = options.tolerance
      ? this.#picker.pick(queue, tally, store, scene.tables, options.tolerance)
      : null;
    this.#findRuns(tally, list, !!levels);
    const routes = this.#routes;
    const buckets = this.#buckets;
    for (let i = 0; levels && i < queue.length; i++) {
      const first = routes[2 * bySlot[queue.items[i]]];
      buckets[2 * first]--;
      buckets[2 * (first + levels[i])]++;
    }
    for (let run = 0; run < this.#runs.length; run++) this.#reserveRun(this.#runs.items[run], list, !!levels);
    list.batches.distribute(queue, bySlot, routes, levels, buckets);
  }

  /** Counts all the meshes of a run in its first bucket. */
  #findRuns(tally: KeyTally, list: DrawList, hasLevels: boolean): void {
    const { items: keys, length } = tally.keys;
    const { fields, count } = list.store.batchKeys;
    const { pullRanges } = list.scene.tables;
    const routes = (this.#routes = grown(this.#routes, 2 * count));
    // Sort keys that overflow 32 bits still give a usable order, but equal ones no longer imply the same batch.
    const areExact = this.#sort(tally.keys, list) <= 2 ** 32;
    const sortKeys = this.#sorter.keys(length);
    this.#runs.length = 0;
    for (let start = 0, end = 0, bucket = 0; end < length; start = end) {
      const geometry = geometryOf(keys[start], list);
      let meshes = 0;
      do {
        meshes += tally.counts[keys[end]];
        routes[2 * keys[end]] = bucket;
        routes[2 * keys[end] + 1] = pullRanges[fields[KeyField.Size * keys[end] + KeyField.Geometry]];
        end++;
      } while (areExact && end < length && sortKeys[end] === sortKeys[start]);
      const next = bucket + 1 + (hasLevels ? geometry.levels.length : 0);
      if (2 * next > this.#buckets.length) this.#buckets = grown(this.#buckets, 2 * next);
      this.#buckets[2 * bucket++] = meshes;
      while (bucket < next) this.#buckets[2 * bucket++] = 0;
      this.#runs.push(keys[start]);
    }
  }

  #reserveRun(key: number, list: DrawList, hasLevels: boolean): void {
    const { fields } = list.store.batchKeys;
    const buckets = this.#buckets;
    const group = list.groupOf(fields[KeyField.Size * key + KeyField.Material]);
    const geometry = geometryOf(key, list);
    const isMirrored = (fields[KeyField.Size * key + KeyField.Flags] & Flag.Mirrored) !== 0;
    const isDrawn =
      !!group && (list.options.skipsLinesAndPoints ? geometry.triangleCount : geometry.elementCount) > 0;
    const coarsest = hasLevels ? geometry.levels.length : 0;
    for (let level = 0, at = 2 * this.#routes[2 * key]; level <= coarsest; level++, at += 2) {
      const meshes = buckets[at];
      buckets[at] = NOT_DRAWN;
      if (!isDrawn || meshes === 0) continue;
      list.batches.reserve(group, geometry, isMirrored, meshes, level);
      buckets[at] = list.batches.skip(meshes);
      buckets[at + 1] = geometry.errorBitsAt(level);
    }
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

function geometryOf(key: number, { store, scene }: DrawList): GpuGeometry {
  return scene.tables.geometries[store.batchKeys.fields[KeyField.Size * key + KeyField.Geometry]]!;
}
