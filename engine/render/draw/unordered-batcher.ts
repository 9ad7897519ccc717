import { grown, type UintList } from '../../core/growable.js';
import { RadixSorter } from '../../core/radix-sort.js';
import { Flag, Trait } from '../../scene/store.enums.js';
import type { VertexPages } from '../cache/vertex-pages.js';
import { MOST_POOLED_TRIANGLES, TRIANGLES_OF_A_WORD } from '../gpu-scene/pulling-buffer.js';
import type { BatchJob } from '../batching/batch-job.js';
import type { KindTally } from '../visibility/key-tally.js';

const NOT_DRAWN = -1;

/**
 * Batches a queue whose order is free. It sorts the kinds into runs that share a draw, and then deals the meshes
 * out to their runs in one pass, which keeps each run near to far.
 */
export class UnorderedBatcher {
  readonly #sorter = new RadixSorter();
  /** By kind: its run, and the second word of its entries. */
  #routes: Int32Array = new Int32Array(0);
  /** By run: where its next entry goes. */
  #cursors: Int32Array = new Int32Array(0);

  append(queue: UintList, tally: KindTally, job: BatchJob, pages: VertexPages): void {
    const { items: kinds, length } = tally.kinds;
    const { traits, count: kindCount, bySlot } = job.store.kinds;
    const { cornerWords } = job.tables;
    const routes = (this.#routes = grown(this.#routes, 2 * kindCount));
    this.#cursors = grown(this.#cursors, length);
    // Keys that have overflowed still order well enough, but say nothing of equality.
    const keysAreExact = this.#sortKinds(tally.kinds, job, pages.laneCount) <= 2 ** 32;
    const keys = this.#sorter.keys(length);

    for (let run = 0, end = 0; end < length; run = end) {
      let meshes = 0;
      do {
        const kind = kinds[end++];
        meshes += tally.counts[kind];
        routes[2 * kind] = run;
        routes[2 * kind + 1] = cornerWords[traits[Trait.Size * kind + Trait.Geometry]];
      } while (keysAreExact && end < length && keys[end] === keys[run]);
      this.#cursors[run] = reserveRun(kinds[run], meshes, job);
    }
    job.batches.deal(queue, bySlot, routes, this.#cursors);
  }

  /**
   * Within a group come the pooled shapes by their number of triangles, then the others by page, winding and geometry,
   * so that little changes from one draw to the next. Returns a number above every key.
   */
  #sortKinds({ items: kinds, length }: UintList, { store, tables }: BatchJob, laneCount: number): number {
    const { traits } = store.kinds;
    const { groupRanks, cornerWords, lanes } = tables;
    const geometryCount = tables.geometries.length;
    const firstPaged = MOST_POOLED_TRIANGLES + 1;
    const shapes = firstPaged + 2 * laneCount * geometryCount;
    const keys = this.#sorter.keys(length);
    for (let i = 0; i < length; i++) {
      const at = Trait.Size * kinds[i];
      const geometry = traits[at + Trait.Geometry];
      // Pooled shapes are mirrored in the shader. Others need a draw with the other winding.
      const pageAndWinding = 2 * lanes[geometry] + (traits[at + Trait.Flags] & Flag.Mirrored);
      const pooledTriangles = cornerWords[geometry] & TRIANGLES_OF_A_WORD;
      const shape = pooledTriangles || firstPaged + pageAndWinding * geometryCount + geometry;
      keys[i] = groupRanks[traits[at + Trait.Material]] * shapes + shape;
    }
    this.#sorter.sort(kinds, length);
    return shapes * (tables.groups.rank() + 1);
  }
}

/** Returns the first entry of room for so many meshes that are drawn as `kind` is. */
function reserveRun(kind: number, meshes: number, job: BatchJob): number {
  const { store, tables, batches, casters } = job;
  const { traits } = store.kinds;
  const at = Trait.Size * kind;
  const binding = job.override?.binding ?? tables.bindings[traits[at + Trait.Material]]!;
  const group = casters ? binding.casterGroup : binding.group;
  const geometry = tables.geometries[traits[at + Trait.Geometry]]!;
  // Lines and points have no width to cast a shadow with.
  if (!group || (casters ? geometry.triangleCount : geometry.cornerCount) === 0) return NOT_DRAWN;
  batches.reserve(group, geometry, (traits[at + Trait.Flags] & Flag.Mirrored) !== 0, meshes);
  return batches.skip(meshes);
}
