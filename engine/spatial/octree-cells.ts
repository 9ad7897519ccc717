import { grown } from '../core/growable.js';
import { IdLists } from './id-lists.js';

/** Cell 0 is no cell. Its extent is empty, so no sphere is ever within it. */
export const NO_CELL = 0;

// A cell's extent says what lies in it and below it: the box of the spheres' centres, and their largest radius.
// It only widens while the cell lives. Searches trust extents alone, which are much tighter than the loose cubes
// in a flat or still world. Because they hold the spheres' own numbers, rounding cannot make a cell's test
// disagree with a sphere's.
export const EXTENT_SIZE = 8;
export const MIN = 0;
export const MAX = 3;
export const MAX_RADIUS = 6;
/** A sphere that shrinks below this should move down. It is 0 in a leaf, and only there. */
export const MIN_RADIUS = 7;

/** The cells of an octree, as columns. In an octant's number, bits 0, 1 and 2 mean the upper half of x, y and z. */
export class OctreeCells {
  root = NO_CELL;
  /** Centre and half size at 4 * cell. The loose cube is twice that size. */
  cubes: Float64Array = new Float64Array(4);
  extents: Float64Array = new Float64Array(EXTENT_SIZE).fill(NaN);
  /** At 8 * cell + octant. */
  children: Uint32Array = new Uint32Array(8);
  /** Also links the free cells. */
  parents: Uint32Array = new Uint32Array(1);
  /** How many items are in the cell and below it. */
  totals: Uint32Array = new Uint32Array(1);
  /** Each cell's own items, in the list of the same number. */
  readonly items = new IdLists();
  #count = 1;
  #free = NO_CELL;

  /** An empty leaf, whose cube the caller sets. It may replace the columns with longer ones. */
  create(parent: number): number {
    let cell = this.#free;
    if (cell !== NO_CELL) this.#free = this.parents[cell];
    else cell = this.#append();
    this.parents[cell] = parent;
    this.totals[cell] = 0;
    const at = EXTENT_SIZE * cell;
    for (let axis = 0; axis < 3; axis++) {
      this.extents[at + MIN + axis] = Infinity;
      this.extents[at + MAX + axis] = -Infinity;
    }
    this.extents[at + MAX_RADIUS] = 0;
    this.extents[at + MIN_RADIUS] = 0;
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
  }

  isLeaf(cell: number): boolean {
    return this.extents[EXTENT_SIZE * cell + MIN_RADIUS] === 0;
  }

  hasChildren(cell: number): boolean {
    return this.totals[cell] > this.items.lengthOf(cell);
  }

  /** Makes a leaf a branch. Its items stay where they are. */
  open(cell: number): void {
    // Half of what a child takes, so that a sphere that pulses does not go up and down.
    this.extents[EXTENT_SIZE * cell + MIN_RADIUS] = this.cubes[4 * cell + 3] / 4;
  }

  /** Makes a branch a leaf that holds all the items from below it. */
  collapse(cell: number): void {
    this.#drainChildren(cell, cell);
    this.extents[EXTENT_SIZE * cell + MIN_RADIUS] = 0;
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
      radius >= this.extents[EXTENT_SIZE * cell + MIN_RADIUS]
    );
  }

  /** Whether the cell's extent already covers the sphere. */
  covers(cell: number, spheres: Float64Array, at: number): boolean {
    const extents = this.extents;
    const extent = EXTENT_SIZE * cell;
    return (
      spheres[at] >= extents[extent + MIN] &&
      spheres[at] <= extents[extent + MAX] &&
      spheres[at + 1] >= extents[extent + MIN + 1] &&
      spheres[at + 1] <= extents[extent + MAX + 1] &&
      spheres[at + 2] >= extents[extent + MIN + 2] &&
      spheres[at + 2] <= extents[extent + MAX + 2] &&
      spheres[at + 3] <= extents[extent + MAX_RADIUS]
    );
  }

  /** Widens the extents of the cell and its ancestors to cover the sphere. */
  widen(cell: number, spheres: Float64Array, at: number): void {
    const extents = this.extents;
    for (; cell !== NO_CELL && !this.covers(cell, spheres, at); cell = this.parents[cell]) {
      const extent = EXTENT_SIZE * cell;
      for (let axis = 0; axis < 3; axis++) {
        const value = spheres[at + axis];
        if (value < extents[extent + MIN + axis]) extents[extent + MIN + axis] = value;
        if (value > extents[extent + MAX + axis]) extents[extent + MAX + axis] = value;
      }
      if (spheres[at + 3] > extents[extent + MAX_RADIUS]) extents[extent + MAX_RADIUS] = spheres[at + 3];
    }
  }

  /** Whether all the centres in the cell coincide, so that no split could part them. */
  isPoint(cell: number): boolean {
    const extent = EXTENT_SIZE * cell;
    for (let axis = 0; axis < 3; axis++) {
      if (this.extents[extent + MIN + axis] !== this.extents[extent + MAX + axis]) return false;
    }
    return true;
  }

  #append(): number {
    const count = ++this.#count;
    this.cubes = grown(this.cubes, 4 * count);
    this.extents = grown(this.extents, EXTENT_SIZE * count);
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
