import { resized, UintList } from '../core/growable.js';
import type { Frustum } from '../math/frustum.js';
import { OctreeCast } from './octree-cast.js';
import { growRoot, NO_CELL, OctreeCells, shrinkRoot } from './octree-cells.js';
import { Extent } from './octree.enums.js';
import { OctreeSearch } from './octree-search.js';

/** A leaf with more items than this splits. Scanning spheres is so cheap that large leaves are faster. */
const SPLIT_COUNT = 96;
/** A branch with at most this many items becomes a leaf. The gap to SPLIT_COUNT is hysteresis. */
const MERGE_COUNT = 36;
/** About a micrometre. With the limit on the root's size, it bounds the depth. */
const MIN_HALF_SIZE = 2 ** -20;

type CellVisitor = (
  x: number,
  y: number,
  z: number,
  halfSize: number,
  depth: number,
  itemCount: number,
) => void;

/**
 * A loose, sparse octree of bounding spheres, named by small integer ids.
 *
 * An item enters the cell that holds its centre, at a depth that depends on its radius and on how many items
 * are near, and stays until it leaves a cube twice that size. The root grows and shrinks to fit. A sphere
 * that is not finite, or has a negative radius, counts as absent.
 */
export class Octree {
  /** x, y, z and radius at 4 * id. {@link reserve} may replace the array. */
  spheres: Float64Array = new Float64Array(0);
  /** How many spheres the last {@link cull} had to test one by one. */
  tested = 0;
  readonly #cells = new OctreeCells();
  readonly #search = new OctreeSearch(this.#cells);
  /** One for each depth of nested casts reached so far. */
  readonly #casts: OctreeCast[] = [];
  #castDepth = 0;
  /** Items of leaves that have just split, waiting to be reinserted. */
  readonly #unsettled = new UintList();

  /** Resizes the storage to hold exactly the ids below `capacity`. */
  reserve(capacity: number): void {
    this.spheres = resized(this.spheres, 4 * capacity);
    this.#cells.items.reserveIds(this.spheres.length >> 2);
  }

  /** Inserts or updates `id`, whose sphere the caller has written into {@link spheres}. */
  place(id: number): void {
    const cells = this.#cells;
    const cell = cells.items.listOf(id);
    const bigEnough = this.spheres[4 * id + 3] >= cells.extents[Extent.Size * cell + Extent.MinRadius];
    if (!(bigEnough && cells.covers(cell, this.spheres, 4 * id))) this.#update(id, cell);
  }

  /** Whether a sphere that has moved, with the same radius, is still in its cell's extent and so needs no {@link place}. */
  holdsCenter(id: number): boolean {
    const cells = this.#cells;
    return cells.coversPoint(cells.items.listOf(id), this.spheres, 4 * id);
  }

  /** Harmless if `id` is absent. */
  remove(id: number): void {
    const cells = this.#cells;
    const home = cells.items.listOf(id);
    if (home === NO_CELL) return;
    cells.items.delete(id);
    for (let cell = home; cell !== NO_CELL; cell = cells.parents[cell]) cells.totals[cell]--;
    this.#prune(home);
    shrinkRoot(cells);
  }

  /** Appends the ids whose spheres pass `frustum.touchesSphere`, cell by cell, roughly near to far from `eye`. */
  cull(frustum: Frustum, eye: ArrayLike<number>, out: UintList): void {
    this.tested = this.#search.cull(this.spheres, frustum, eye, out);
  }

  /** Appends the ids whose spheres touch the given one. */
  querySphere(x: number, y: number, z: number, radius: number, out: UintList): void {
    this.#search.querySphere(this.spheres, x, y, z, radius, out);
  }

  /**
   * Visits the ids whose spheres are hit by a sphere of `radius` swept from `origin`, nearest first. `visit`
   * returns the new `maxDistance`, and may itself cast or change the tree.
   */
  cast(
    origin: ArrayLike<number>,
    unitDirection: ArrayLike<number>,
    radius: number,
    maxDistance: number,
    visit: (id: number) => number,
  ): void {
    const cast = (this.#casts[this.#castDepth++] ??= new OctreeCast(this.#cells, this));
    try {
      cast.run(origin, unitDirection, radius, maxDistance, visit);
    } finally {
      this.#castDepth--;
    }
  }

  /** Visits every cell, parents first. `halfSize` is that of the tight cube, and `itemCount` leaves out children's. */
  forEachCell(fn: CellVisitor): void {
    const cells = this.#cells;
    const visit = (cell: number, depth: number): void => {
      if (cell === NO_CELL) return;
      const { cubes, children, items } = cells;
      const at = 4 * cell;
      fn(cubes[at], cubes[at + 1], cubes[at + 2], cubes[at + 3], depth, items.lengthOf(cell));
      for (let octant = 0; octant < 8; octant++) visit(children[8 * cell + octant], depth + 1);
    };
    visit(cells.root, 0);
  }

  #update(id: number, cell: number): void {
    const cells = this.#cells;
    if (cell !== NO_CELL && cells.keeps(cell, this.spheres, 4 * id)) this.#admit(id, cell);
    else this.#reinsert(id);
    const unsettled = this.#unsettled;
    while (unsettled.length > 0) this.#reinsert(unsettled.items[--unsettled.length]);
    shrinkRoot(cells);
  }

  /**
   * Reinserts an item. It climbs from the item's cell only as far as it must, so a short move costs the same
   * in a world of any size.
   */
  #reinsert(id: number): void {
    const cells = this.#cells;
    const spheres = this.spheres;
    const at = 4 * id;
    if (!isUsable(spheres, at)) {
      this.remove(id);
      return;
    }

    const home = cells.items.listOf(id);
    if (home !== NO_CELL) cells.items.delete(id);
    let cell = home;
    for (; cell !== NO_CELL && !cells.owns(cell, spheres, at); cell = cells.parents[cell])
      cells.totals[cell]--;

    let mayDescend = true;
    if (cell === NO_CELL) {
      mayDescend = growRoot(cells, spheres, at);
      cell = cells.root;
      cells.totals[cell]++;
    }
    while (mayDescend && !cells.isLeaf(cell) && 2 * spheres[at + 3] <= cells.cubes[4 * cell + 3]) {
      const octant = cells.octantOf(cell, spheres, at);
      cell = cells.children[8 * cell + octant] || cells.createChild(cell, octant);
      cells.totals[cell]++;
    }
    cells.items.add(cell, id);
    this.#admit(id, cell);
    if (home !== NO_CELL) this.#prune(home);
  }

  /** Widens a cell's extent to cover one of its items, and splits the cell if it is too full. */
  #admit(id: number, cell: number): void {
    const cells = this.#cells;
    cells.widen(cell, this.spheres, 4 * id);
    if (cells.totals[cell] <= SPLIT_COUNT || !cells.isLeaf(cell)) return;
    if (cells.cubes[4 * cell + 3] <= MIN_HALF_SIZE || cells.isPoint(cell)) return;
    cells.open(cell);
    cells.items.appendTo(cell, this.#unsettled);
  }

  /** After an item has left `cell`: frees it and its ancestors if they are empty, and merges them if nearly so. */
  #prune(cell: number): void {
    const cells = this.#cells;
    while (cell !== NO_CELL && cells.totals[cell] <= MERGE_COUNT) {
      const parent = cells.parents[cell];
      if (!cells.isLeaf(cell)) cells.collapse(cell);
      if (cells.totals[cell] === 0 && parent !== NO_CELL) cells.free(cell);
      cell = parent;
    }
  }
}

function isUsable(spheres: Float64Array, at: number): boolean {
  return (
    Number.isFinite(spheres[at]) &&
    Number.isFinite(spheres[at + 1]) &&
    Number.isFinite(spheres[at + 2]) &&
    Number.isFinite(spheres[at + 3]) &&
    spheres[at + 3] >= 0
  );
}
