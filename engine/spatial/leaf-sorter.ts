import { RadixSorter } from '../core/radix-sort.js';
import { type Bounds, boundsOf } from '../math/bounds.js';

/** 22 bits take two passes of the radix sort, and resolve the mesh's depth about as finely as float32. */
const LARGEST_KEY = 2 ** 22 - 1;
/** Directions are quantised to a grid on a cube, with this many steps from a face's middle to its edge. */
const GRID_STEPS = 8;
const GRID_SIDE = 2 * GRID_STEPS + 1;
/** Limits on the cache of sorted orders: a few times the geometry's own size, and at most half a megabyte. */
const MOST_KEPT_ORDERS = 32;
const MOST_KEPT_TRIANGLES = 2 ** 17;

const rounded = /* @__PURE__ */ new Float64Array(3);

/** Sorts the triangles within each leaf of a BSP tree by centroid. No face plane separates those. */
export class LeafSorter {
  readonly #triangles: Uint32Array;
  readonly #leaves: Uint32Array;
  readonly #leafStarts: Uint32Array;
  readonly #centroids: Float32Array;
  readonly #bounds: Bounds;
  readonly #places: Uint32Array;
  readonly #cursors: Uint32Array;
  readonly #unkept: Uint32Array;
  /** A ring buffer of cached directions and their orders, in which a new one replaces the oldest. */
  readonly #keptDirections: number[] = [];
  readonly #keptOrders: Uint32Array[] = [];
  #nextKept = 0;
  #sorter: RadixSorter | undefined;

  /** `centroids` has an entry for every triangle of the mesh. */
  constructor(leaves: readonly (readonly number[])[], centroids: Float32Array) {
    const triangles = (this.#triangles = Uint32Array.from(leaves.flat()));
    this.#leaves = new Uint32Array(triangles.length);
    this.#leafStarts = new Uint32Array(leaves.length);
    let start = 0;
    leaves.forEach(({ length }, leaf) => {
      this.#leafStarts[leaf] = start;
      this.#leaves.fill(leaf, start, (start += length));
    });
    this.#centroids = new Float32Array(3 * triangles.length);
    triangles.forEach((triangle, i) => {
      for (let axis = 0; axis < 3; axis++) this.#centroids[3 * i + axis] = centroids[3 * triangle + axis];
    });
    this.#bounds = boundsOf(this.#centroids);
    this.#places = new Uint32Array(triangles.length);
    this.#cursors = new Uint32Array(leaves.length);
    this.#unkept = new Uint32Array(triangles.length);
  }

  /** The triangles leaf by leaf, each far to near, where depth grows along `axis`. The next call may reuse the array. */
  along(axis: ArrayLike<number>, out = this.#unkept): Uint32Array {
    const places = this.#places;
    const sorter = (this.#sorter ??= new RadixSorter());
    this.#writeKeys(axis, sorter.keys(places.length));
    sorter.sort(places, places.length);
    this.#scatter(out);
    return out;
  }

  /**
   * As {@link along}, with the axis quantised by at most 5°. That does not change the order of two points on
   * one view ray, so the result is cached, and shared between meshes and frames.
   */
  roughlyAlong(axis: ArrayLike<number>): Uint32Array {
    const { length } = this.#triangles;
    const largest = Math.max(Math.abs(axis[0]), Math.abs(axis[1]), Math.abs(axis[2]));
    if (length > MOST_KEPT_TRIANGLES || !(largest > 0)) return this.along(axis);
    let direction = 0;
    for (let i = 0; i < 3; i++) {
      rounded[i] = Math.round((GRID_STEPS * axis[i]) / largest);
      direction = (GRID_SIDE * direction + GRID_STEPS + rounded[i]) | 0;
    }
    const known = this.#keptDirections.indexOf(direction);
    if (known >= 0) return this.#keptOrders[known];
    const place = this.#nextKept;
    this.#nextKept = (place + 1) % Math.min(MOST_KEPT_ORDERS, (MOST_KEPT_TRIANGLES / length) | 0);
    this.#keptDirections[place] = direction;
    return this.along(rounded, (this.#keptOrders[place] ??= new Uint32Array(length)));
  }

  #writeKeys(depthAxis: ArrayLike<number>, keys: Uint32Array): void {
    const { min, max } = this.#bounds;
    let farthest = 0;
    let range = 0;
    for (let axis = 0; axis < 3; axis++) {
      farthest += depthAxis[axis] * (depthAxis[axis] > 0 ? max[axis] : min[axis]);
      range += Math.abs(depthAxis[axis]) * (max[axis] - min[axis]);
    }
    const scale = range > 0 ? (LARGEST_KEY - 1) / range : 0;
    const places = this.#places;
    const centroids = this.#centroids;
    const x = depthAxis[0];
    const y = depthAxis[1];
    const z = depthAxis[2];
    for (let i = 0; i < places.length; i++) {
      const depth = x * centroids[3 * i] + y * centroids[3 * i + 1] + z * centroids[3 * i + 2];
      keys[i] = (farthest - depth) * scale;
      places[i] = i;
    }
  }

  /** All leaves are sorted together. This then scatters each triangle to its own leaf's range of `out`. */
  #scatter(out: Uint32Array): void {
    const places = this.#places;
    const leaves = this.#leaves;
    const triangles = this.#triangles;
    const cursors = this.#cursors;
    cursors.set(this.#leafStarts);
    for (let i = 0; i < places.length; i++) out[cursors[leaves[places[i]]]++] = triangles[places[i]];
  }
}
