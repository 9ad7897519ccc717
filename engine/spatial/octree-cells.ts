import { grown } from '../core/growable.js';
import { IdLists } from './id-lists.js';
import { Extent } from './octree.enums.js';

/** Cell 0 is the null cell. Its extent is empty, so it never contains a sphere. */
export const NO_CELL = 0;

/** The cells of an octree, as columns. In an octant's number, bits 0, 1 and 2 mean the upper half of x, y and z. */
export class OctreeCells {
  root = NO_CELL;
  /** Centre and half size at 4 * cell. The loose cube is twice that size. */
  cubes: Float64Array = new Float64Array(4);
  extents: Float64Array = new Float64Array(Extent.Size).fill(NaN);
  /** At 8 * cell + octant. */
  children: Int32Array = new Int32Array(8);
  /** For a free cell, this is the next link of the free list. */
  parents: Int32Array = new Int32Array(1);
  /** How many items are in the cell and below it. */
  totals: Int32Array = new Int32Array(1);
  /** Each cell's own items. A cell's index is also that of its list. */
  readonly items = new IdLists();
  /** How many cells have been freed so far. */
  freed = 0;
  #count = 1;
  #free = NO_CELL;

  /** An empty leaf, whose cube the caller sets. It may replace the columns with longer ones. */
  create(parent: number): number {
    let cell = this.#free;
    if (cell !== NO_CELL) this.#free = this.parents[cell];
    else cell = this.#append();
    this.parents[cell] = parent;
    this.totals[cell] = 0;
    const at = Extent.Size * cell;
    for (let axis = 0; axis < 3; axis++) {
      this.extents[at + Extent.Min + axis] = Infinity;
      this.extents[at + Extent.Max + axis] = -Infinity;
    }
    this.extents[at + Extent.MaxRadius] = 0;
    this.extents[at + Extent.MinRadius] = 0;
    return cell;
  }

  createChild(parent: number, octant: number): number {
    const cell = this.create(parent);
    const cubes = this.cubes;
    const half = cubes[4 * parent + 3] / 2;
    for (let axis = 0; axis < 3; axis++) {
      cubes[4 * cell + axis] = cubes[4 * parent + axis] + ((octant >> axis) & 1 ? half : -half);
    }
    cubes[4 * cell + 3] = half;
    this.children[8 * parent + octant] = cell;
    return cell;
  }

  /** Frees a cell that has no items of its own, and unhooks it from its parent. */
  free(cell: number): void {
    const siblings = 8 * this.parents[cell];
    for (let octant = 0; octant < 8; octant++) {
      if (this.children[siblings + octant] === cell) this.children[siblings + octant] = NO_CELL;
      this.children[8 * cell + octant] = NO_CELL;
    }
    this.totals[cell] = 0;
    this.parents[cell] = this.#free;
    this.#free = cell;
    this.freed++;
  }

  isLeaf(cell: number): boolean {
    return this.extents[Extent.Size * cell + Extent.MinRadius] === 0;
  }

  hasChildren(cell: number): boolean {
    return this.totals[cell] > this.items.lengthOf(cell);
  }

  /** Makes a leaf a branch. Its items stay where they are. */
  open(cell: number): void {
    // Half the largest radius that fits a child. The hysteresis keeps a pulsing sphere from changing level.
    this.extents[Extent.Size * cell + Extent.MinRadius] = this.cubes[4 * cell + 3] / 4;
  }

  /** Makes a branch a leaf that holds all the items from below it. */
  collapse(cell: number): void {
    this.#drainChildren(cell, cell);
    this.extents[Extent.Size * cell + Extent.MinRadius] = 0;
  }

  /** The octant of the cell in which the point at `points[at]` lies. */
  octantOf(cell: number, points: Float64Array, at: number): number {
    const cubes = this.cubes;
    const x = +(points[at] >= cubes[4 * cell]);
    const y = +(points[at + 1] >= cubes[4 * cell + 1]);
    const z = +(points[at + 2] >= cubes[4 * cell + 2]);
    return x | (y << 1) | (z << 2);
  }

  /** Whether the sphere at `spheres[at]` is small enough for the cell and has its centre in the cube. */
  owns(cell: number, spheres: Float64Array, at: number): boolean {
    const cubes = this.cubes;
    const half = cubes[4 * cell + 3];
    return (
      Math.abs(spheres[at] - cubes[4 * cell]) <= half &&
      Math.abs(spheres[at + 1] - cubes[4 * cell + 1]) <= half &&
      Math.abs(spheres[at + 2] - cubes[4 * cell + 2]) <= half &&
      spheres[at + 3] <= half
    );
  }

  /** Whether the sphere may stay: it is inside the loose cube, and not so small that it belongs further down. */
  keeps(cell: number, spheres: Float64Array, at: number): boolean {
    const cubes = this.cubes;
    const radius = spheres[at + 3];
    const room = 2 * cubes[4 * cell + 3] - radius;
    return (
      Math.abs(spheres[at] - cubes[4 * cell]) <= room &&
      Math.abs(spheres[at + 1] - cubes[4 * cell + 1]) <= room &&
      Math.abs(spheres[at + 2] - cubes[4 * cell + 2]) <= room &&
      radius >= this.extents[Extent.Size * cell + Extent.MinRadius]
    );
  }

  /** Whether the cell's extent already covers the sphere. */
  covers(cell: number, spheres: Float64Array, at: number): boolean {
    return (
      this.coversPoint(cell, spheres, at) &&
      spheres[at + 3] <= this.extents[Extent.Size * cell + Extent.MaxRadius]
    );
  }

  coversPoint(cell: number, points: Float64Array, at: number): boolean {
    const extents = this.extents;
    const extent = Extent.Size * cell;
    const x = points[at];
    const y = points[at + 1];
    const z = points[at + 2];
    return (
      x >= extents[extent + Extent.Min] &&
      x <= extents[extent + Extent.Max] &&
      y >= extents[extent + Extent.Min + 1] &&
      y <= extents[extent + Extent.Max + 1] &&
      z >= extents[extent + Extent.Min + 2] &&
      z <= extents[extent + Extent.Max + 2]
    );
  }

  /** Widens the extents of the cell and its ancestors to cover the sphere. */
  widen(cell: number, spheres: Float64Array, at: number): void {
    const extents = this.extents;
    for (; cell !== NO_CELL && !this.covers(cell, spheres, at); cell = this.parents[cell]) {
      const extent = Extent.Size * cell;
      for (let axis = 0; axis < 3; axis++) {
        const value = spheres[at + axis];
        if (value < extents[extent + Extent.Min + axis]) extents[extent + Extent.Min + axis] = value;
        if (value > extents[extent + Extent.Max + axis]) extents[extent + Extent.Max + axis] = value;
      }
      if (spheres[at + 3] > extents[extent + Extent.MaxRadius])
        extents[extent + Extent.MaxRadius] = spheres[at + 3];
    }
  }

  /** Whether all the centres in the cell coincide, so that no split could separate them. */
  isPoint(cell: number): boolean {
    const extent = Extent.Size * cell;
    for (let axis = 0; axis < 3; axis++) {
      if (this.extents[extent + Extent.Min + axis] !== this.extents[extent + Extent.Max + axis]) return false;
    }
    return true;
  }

  #append(): number {
    const count = ++this.#count;
    this.cubes = grown(this.cubes, 4 * count);
    this.extents = grown(this.extents, Extent.Size * count);
    this.children = grown(this.children, 8 * count);
    this.parents = grown(this.parents, count);
    this.totals = grown(this.totals, count);
    this.items.reserveLists(count);
    return count - 1;
  }

  #drainChildren(cell: number, into: number): void {
    for (let octant = 0; octant < 8; octant++) {
      const child = this.children[8 * cell + octant];
      if (child === NO_CELL) continue;
      this.#drainChildren(child, into);
      while (this.items.lengthOf(child) > 0) {
        const id = this.items.anyOf(child);
        this.items.delete(id);
        this.items.add(into, id);
      }
      this.free(child);
    }
  }
}

/**
 * The root does not grow for a sphere farther out or larger than this, which keeps the centres of cells exact and
 * the tree shallow. Such a sphere stays in the root itself.
 */
const WORLD_LIMIT = 2 ** 50;

/** Makes or grows the root until it owns the sphere at `spheres[at]`. False if that is beyond the world's limit. */
export function growRoot(cells: OctreeCells, spheres: Float64Array, at: number): boolean {
  let withinLimit = true;
  for (let i = at; i < at + 4; i++) withinLimit &&= Math.abs(spheres[i]) <= WORLD_LIMIT;

  if (cells.root === NO_CELL) {
    const root = (cells.root = cells.create(NO_CELL));
    for (let axis = 0; axis < 3; axis++) {
      cells.cubes[4 * root + axis] = withinLimit ? Math.round(spheres[at + axis]) : 0;
    }
    cells.cubes[4 * root + 3] = 1;
  }
  if (!withinLimit) return false;
  while (!cells.owns(cells.root, spheres, at)) doubleRoot(cells, cells.octantOf(cells.root, spheres, at));
  return true;
}

/** Drops roots that hold nothing but one child. */
export function shrinkRoot(cells: OctreeCells): void {
  while (cells.root !== NO_CELL) {
    const root = cells.root;
    if (cells.items.lengthOf(root) > 0) return;
    let heir = NO_CELL;
    for (let octant = 0; octant < 8; octant++) {
      const child = cells.children[8 * root + octant];
      if (child === NO_CELL) continue;
      if (heir !== NO_CELL) return;
      heir = child;
    }
    cells.free(root);
    cells.parents[heir] = NO_CELL;
    cells.root = heir;
  }
}

function doubleRoot(cells: OctreeCells, towardsOctant: number): void {
  const old = cells.root;
  // A leaf has no children to stay aligned with, so it can grow in place.
  const root = cells.isLeaf(old) ? old : cells.create(NO_CELL);
  const cubes = cells.cubes;
  const half = cubes[4 * old + 3];
  for (let axis = 0; axis < 3; axis++) {
    cubes[4 * root + axis] = cubes[4 * old + axis] + ((towardsOctant >> axis) & 1 ? half : -half);
  }
  cubes[4 * root + 3] = 2 * half;
  if (root === old) return;

  cells.extents.copyWithin(Extent.Size * root, Extent.Size * old, Extent.Size * old + Extent.MinRadius);
  cells.open(root);
  cells.totals[root] = cells.totals[old];
  cells.children[8 * root + (towardsOctant ^ 7)] = old;
  cells.parents[old] = root;
  cells.root = root;
}
