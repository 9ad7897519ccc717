import { UintList } from '../core/growable.js';
import { MinHeap } from './min-heap.js';
import { NO_CELL, type OctreeCells } from './octree-cells.js';
import { Extent } from './octree.enums.js';

/** Spheres are inflated by this relative epsilon, so that rounding never loses a grazing hit. */
const SLACK = 1e-14;

/**
 * A best-first cast of a ray or swept sphere through an octree. Cells and items share one priority queue,
 * keyed by entry distance, so nothing behind the first hit is opened.
 */
export class OctreeCast {
  readonly #cells: OctreeCells;
  readonly #tree: { readonly spheres: Float64Array };
  /** Holds items as their id, and cells as their negated index. */
  readonly #queue = new MinHeap();
  readonly #ids = new UintList();
  readonly #visited = new UintList();
  readonly #origin = new Float64Array(3);
  readonly #direction = new Float64Array(3);
  readonly #entry = new Float64Array(1);
  #radius = 0;
  #maxDistance = 0;

  constructor(cells: OctreeCells, tree: { readonly spheres: Float64Array }) {
    this.#cells = cells;
    this.#tree = tree;
  }

  run(
    origin: ArrayLike<number>,
    direction: ArrayLike<number>,
    radius: number,
    maxDistance: number,
    visit: (id: number) => number,
  ): void {
    for (let axis = 0; axis < 3; axis++) {
      this.#origin[axis] = origin[axis];
      this.#direction[axis] = direction[axis];
    }
    this.#radius =
      radius + SLACK * (radius + Math.abs(origin[0]) + Math.abs(origin[1]) + Math.abs(origin[2]));
    this.#maxDistance = maxDistance;

    const cells = this.#cells;
    const queue = this.#queue;
    const visited = this.#visited;
    let done: Set<number> | undefined;
    let freed = cells.freed;
    visited.length = queue.length = 0;
    this.#offerCell(cells.root);
    while (queue.length > 0 && queue.keys[0] <= this.#maxDistance) {
      const next = queue.pop();
      if (next < 0) {
        this.#openCell(-next);
      } else if (cells.items.listOf(next) !== NO_CELL && !done?.has(next)) {
        visited.push(next);
        this.#maxDistance = visit(next);
      }
      if (cells.freed === freed) continue;
      // The visitor changed the tree, so queued cells may be gone. Restart, skipping the items already visited.
      freed = cells.freed;
      done ??= new Set();
      while (visited.length > 0) done.add(visited.items[--visited.length]);
      queue.length = 0;
      this.#offerCell(cells.root);
    }
  }

  #openCell(cell: number): void {
    const cells = this.#cells;
    const ids = this.#ids;
    ids.length = 0;
    cells.items.appendTo(cell, ids);
    for (let i = 0; i < ids.length; i++) this.#offerItem(ids.items[i]);
    if (!cells.hasChildren(cell)) return;
    for (let octant = 0; octant < 8; octant++) this.#offerCell(cells.children[8 * cell + octant]);
  }

  #offerCell(cell: number): void {
    if (cell === NO_CELL) return;
    const extents = this.#cells.extents;
    const at = Extent.Size * cell;
    const reach = extents[at + Extent.MaxRadius] + this.#radius;
    let enter = 0;
    let leave = this.#maxDistance;
    for (let axis = 0; axis < 3; axis++) {
      const low = extents[at + Extent.Min + axis] - this.#origin[axis] - reach;
      const high = extents[at + Extent.Max + axis] - this.#origin[axis] + reach;
      const speed = this.#direction[axis];
      if (speed === 0) {
        if (low > 0 || high < 0) return;
        continue;
      }
      enter = Math.max(enter, ((speed > 0 ? low : high) / speed) * (1 - SLACK));
      leave = Math.min(leave, ((speed > 0 ? high : low) / speed) * (1 + SLACK));
    }
    if (!(enter <= leave)) return;
    this.#entry[0] = enter;
    this.#queue.push(this.#entry, -cell);
  }

  #offerItem(id: number): void {
    const spheres = this.#tree.spheres;
    const direction = this.#direction;
    const x = spheres[4 * id] - this.#origin[0];
    const y = spheres[4 * id + 1] - this.#origin[1];
    const z = spheres[4 * id + 2] - this.#origin[2];
    const along = x * direction[0] + y * direction[1] + z * direction[2];
    const reach = (spheres[4 * id + 3] + this.#radius) * (1 + SLACK) + SLACK * Math.abs(along);
    // Measured from the nearest point of the line. A difference of squared distances would cancel far away.
    const offX = x - along * direction[0];
    const offY = y - along * direction[1];
    const offZ = z - along * direction[2];
    const missSquared = offX * offX + offY * offY + offZ * offZ;
    if (!(missSquared <= reach * reach)) return;
    const halfChord = Math.sqrt(reach * reach - missSquared);
    if (!(along + halfChord >= 0 && along - halfChord <= this.#maxDistance)) return;
    this.#entry[0] = Math.max(0, along - halfChord);
    this.#queue.push(this.#entry, id);
  }
}
