import { grown } from '../core/growable.js';
import { cornerOffset, type Indices } from './face-plane.js';

const LEAF_SIZE = 6;
/** From here down, nodes are halved by count, so that no spread of triangles can make the tree deeper than 64. */
const SPATIAL_DEPTH = 32;
/** A refitted BVH is rebuilt once its cost has grown by this factor. */
const REBUILD_COST_RATIO = 2;

/** A swept box in the mesh's local space. Its centre is at `origin + distance * direction`. */
export interface BvhCast {
  origin: Float64Array;
  /** Of any length. If it is zero, the box stands still. */
  direction: Float64Array;
  halfSize: Float64Array;
  /** Read afresh at every step, so that a visitor can shorten it. Below 0 it ends the cast. */
  maxDistance: number;
}

/**
 * A bounding volume hierarchy over the triangles of one mesh, whose arrays it shares. Lines and points work too,
 * as triangles of two corners or one.
 */
export class TriangleBvh {
  readonly #positions: Float32Array;
  readonly #indices: Indices;
  readonly #corners: number;
  /** The triangles, arranged so that each leaf's are contiguous. */
  readonly #order: Int32Array;
  /**
   * Two numbers a node: the start and length of a leaf's range in `#order`, or the first of two adjacent
   * children and 0.
   */
  #nodes: Int32Array = new Int32Array(0);
  #nodeCount = 0;
  /** Six numbers a node: the minimum corner of its box, then the maximum. */
  #boxes: Float32Array = new Float32Array(0);
  #costWhenBuilt = 0;
  /** The traversal stack: nodes, and the distance at which the cast enters each. */
  readonly #waiting = new Int32Array(66);
  readonly #entries = new Float64Array(66);

  /** The mesh must not be empty. */
  constructor(positions: Float32Array, indices: Indices, corners = 3) {
    this.#positions = positions;
    this.#indices = indices;
    this.#corners = corners;
    const count = (indices ? indices.length : positions.length / 3) / corners;
    this.#order = new Int32Array(count).map((_, triangle) => triangle);
    this.#build();
  }

  /** Refits the BVH after the arrays have changed. For a small deformation that is far cheaper than a rebuild. */
  update(): void {
    if (this.#refit() > REBUILD_COST_RATIO * this.#costWhenBuilt) this.#build();
  }

  /** Visits every triangle that the cast may touch, roughly near to far. `visit` must not cast on this BVH. */
  cast(cast: BvhCast, visit: (triangle: number) => void): void {
    const nodes = this.#nodes;
    const waiting = this.#waiting;
    const entries = this.#entries;
    let top = this.#offer(0, 0, cast);
    while (top > 0) {
      if (entries[--top] > cast.maxDistance) continue;
      const first = nodes[2 * waiting[top]];
      const length = nodes[2 * waiting[top] + 1];
      for (let i = first; i < first + length; i++) visit(this.#order[i]);
      if (length > 0) continue;

      const below = top;
      top = this.#offer(first + 1, this.#offer(first, top, cast), cast);
      if (top === below + 2 && entries[below] < entries[below + 1]) {
        const nearer = entries[below];
        entries[below] = entries[below + 1];
        entries[below + 1] = nearer;
        waiting[below] = first + 1;
        waiting[below + 1] = first;
      }
    }
  }

  /** Puts the node on the stack if the cast meets its box, and returns the new top. */
  #offer(node: number, top: number, { origin, direction, halfSize, maxDistance }: BvhCast): number {
    let enter = 0;
    let leave = maxDistance;
    for (let axis = 0; axis < 3; axis++) {
      const low = this.#boxes[6 * node + axis] - origin[axis] - halfSize[axis];
      const high = this.#boxes[6 * node + 3 + axis] - origin[axis] + halfSize[axis];
      const speed = direction[axis];
      if (speed !== 0) {
        enter = Math.max(enter, (speed > 0 ? low : high) / speed);
        leave = Math.min(leave, (speed > 0 ? high : low) / speed);
      } else if (low > 0 || high < 0) {
        return top;
      }
    }
    if (enter > leave) return top;
    this.#waiting[top] = node;
    this.#entries[top] = enter;
    return top + 1;
  }

  #build(): void {
    const order = this.#order;
    // Sums of corners stand in for centroids. They are permuted with `order`, so that every split reads memory in sequence.
    const centers = new Float32Array(3 * order.length);
    for (let i = 0; i < order.length; i++) {
      for (let corner = 0; corner < this.#corners; corner++) {
        const at = cornerOffset(this.#indices, this.#corners * order[i] + corner);
        for (let axis = 0; axis < 3; axis++) centers[3 * i + axis] += this.#positions[at + axis];
      }
    }

    const divide = (node: number, start: number, end: number, depth: number): void => {
      this.#nodes = grown(this.#nodes, 2 * this.#nodeCount);
      const isLeaf = end - start <= LEAF_SIZE;
      const first = isLeaf ? start : this.#nodeCount;
      this.#nodes[2 * node] = first;
      this.#nodes[2 * node + 1] = isLeaf ? end - start : 0;
      if (isLeaf) return;
      let middle = depth < SPATIAL_DEPTH ? splitLongestAxis(order, centers, start, end) : start;
      if (middle === start || middle === end) middle = (start + end) >> 1;
      this.#nodeCount += 2;
      divide(first, start, middle, depth + 1);
      divide(first + 1, middle, end, depth + 1);
    };
    this.#nodeCount = 1;
    divide(0, 0, order.length, 0);
    this.#nodes = this.#nodes.slice(0, 2 * this.#nodeCount);
    this.#boxes = new Float32Array(6 * this.#nodeCount);
    this.#costWhenBuilt = this.#refit();
  }

  /** Refits every box, bottom up. Returns the cost: the sum of the boxes' squared diagonals, divided by the root's. */
  #refit(): number {
    const boxes = this.#boxes;
    const corners = this.#corners;
    let sum = 0;
    let squaredDiagonal = 0;
    for (let node = this.#nodeCount - 1; node >= 0; node--) {
      const first = this.#nodes[2 * node];
      const length = this.#nodes[2 * node + 1];
      squaredDiagonal = 0;
      for (let axis = 0; axis < 3; axis++) {
        let low = length > 0 ? Infinity : Math.min(boxes[6 * first + axis], boxes[6 * first + 6 + axis]);
        let high =
          length > 0 ? -Infinity : Math.max(boxes[6 * first + 3 + axis], boxes[6 * first + 9 + axis]);
        for (let i = first; i < first + length; i++) {
          const start = corners * this.#order[i];
          for (let corner = start; corner < start + corners; corner++) {
            const value = this.#positions[cornerOffset(this.#indices, corner) + axis];
            low = Math.min(low, value);
            high = Math.max(high, value);
          }
        }
        boxes[6 * node + axis] = low;
        boxes[6 * node + 3 + axis] = high;
        squaredDiagonal += (high - low) * (high - low);
      }
      sum += squaredDiagonal;
    }
    return squaredDiagonal > 0 ? sum / squaredDiagonal : 0;
  }
}

/** Partitions a range at the midpoint of its longest axis, and returns where the second part starts. */
function splitLongestAxis(order: Int32Array, centers: Float32Array, start: number, end: number): number {
  let longest = 0;
  let splitAxis = 0;
  let split = 0;
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let at = 3 * start + axis; at < 3 * end; at += 3) {
      low = Math.min(low, centers[at]);
      high = Math.max(high, centers[at]);
    }
    if (high - low <= longest) continue;
    longest = high - low;
    splitAxis = axis;
    split = (low + high) / 2;
  }

  let middle = start;
  for (let i = start; i < end; i++) {
    if (centers[3 * i + splitAxis] >= split) continue;
    const triangle = order[i];
    order[i] = order[middle];
    order[middle] = triangle;
    for (let axis = 0; axis < 3; axis++) {
      const value = centers[3 * i + axis];
      centers[3 * i + axis] = centers[3 * middle + axis];
      centers[3 * middle + axis] = value;
    }
    middle++;
  }
  return middle;
}
