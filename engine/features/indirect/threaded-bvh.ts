/*
 * A bounding volume hierarchy for a shader to walk with no stack. Its nodes lie in depth-first order, so a ray that meets a node goes on
 * to the next, and one that misses it jumps past its branch.
 *
 * A node is a texel. Three words hold its box, as 16-bit shares of the whole tree's. The fourth holds the node to jump to or, in a
 * leaf, the complement of its first item times 8 plus its count.
 */

const BINS = 8;
/** The builder pauses after visiting about so many items. */
const SLICE = 1500;
const STEPS = 65535;

/** The least and the greatest corner. */
export type Box = ArrayLike<number>;

export interface ThreadedBvh {
  readonly nodes: Int32Array;
  /** The items, in the order in which leaves count them. */
  readonly order: Int32Array;
  /** By node, or -1 for the root. */
  readonly parents: Int32Array;
  /** By item. */
  readonly leaves: Int32Array;
}

/** Builds it by the surface area heuristic, a slice at a time. `boxes` has six numbers an item, all within `whole`. */
export function* buildBvh(boxes: Float32Array, whole: Box, leafSize: number): Generator<void, ThreadedBvh> {
  const count = boxes.length / 6;
  const order = new Int32Array(count).map((_, item) => item);
  const nodes = new Int32Array(8 * count);
  const parents = new Int32Array(2 * count);
  const leaves = new Int32Array(count);
  const splitter = new Splitter(boxes, order);
  const waiting = count > 0 ? [0, count, -1] : [];
  let nodeCount = 0;
  let visits = 0;
  while (waiting.length > 0) {
    const parent = waiting.pop()!;
    const end = waiting.pop()!;
    const start = waiting.pop()!;
    const node = nodeCount++;
    parents[node] = parent;
    if (end - start <= leafSize) {
      nodes[4 * node + 3] = ~(8 * start + end - start);
      for (let i = start; i < end; i++) leaves[order[i]] = node;
    } else {
      const middle = splitter.split(start, end);
      waiting.push(middle, end, node, start, middle, node);
    }
    if ((visits += end - start + BINS) < SLICE) continue;
    visits = 0;
    yield;
  }

  const bvh = { nodes: nodes.slice(0, 4 * nodeCount), order, parents, leaves };
  for (let node = nodeCount - 1; node >= 0; node--) {
    bvh.nodes.fill(STEPS, 4 * node, 4 * node + 3);
    // A branch ends where that of its last child does.
    const link = bvh.nodes[4 * node + 3];
    if (node > 0) bvh.nodes[4 * parents[node] + 3] ||= link < 0 ? node + 1 : link;
  }
  for (let item = 0; item < count; item++) {
    enclose(bvh, item, boxes.subarray(6 * item, 6 * item + 6), whole);
    if (item % SLICE === SLICE - 1) yield;
  }
  return bvh;
}

/** Widens an item's leaf and its ancestors to hold a box, and calls `onWidened` for each that changes. */
export function enclose(
  { nodes, parents, leaves }: ThreadedBvh,
  item: number,
  box: Box,
  whole: Box,
  onWidened?: (node: number) => void,
): void {
  for (let axis = 0; axis < 3; axis++) {
    const scale = STEPS / (whole[3 + axis] - whole[axis]);
    const low = Math.max(Math.floor(scale * (box[axis] - whole[axis])) - 1, 0);
    const high = Math.min(Math.ceil(scale * (box[3 + axis] - whole[axis])) + 1, STEPS);
    for (let node = leaves[item]; node >= 0 && low <= high; node = parents[node]) {
      const word = nodes[4 * node + axis];
      const widened = Math.min(low, word & STEPS) | (Math.max(high, word >>> 16) << 16);
      if (widened === word) break;
      nodes[4 * node + axis] = widened;
      onWidened?.(node);
    }
  }
}

class Splitter {
  readonly #boxes: Float32Array;
  readonly #order: Int32Array;
  readonly #binBoxes = new Float32Array(6 * BINS);
  readonly #binCounts = new Int32Array(BINS);
  readonly #costs = new Float64Array(BINS);
  readonly #sum = new Float32Array(6);

  constructor(boxes: Float32Array, order: Int32Array) {
    this.#boxes = boxes;
    this.#order = order;
  }

  /** Partitions a range across the longest axis of its centres, and returns where the second part starts. */
  split(start: number, end: number): number {
    const [boxes, order] = [this.#boxes, this.#order];
    let [axis, low, span] = [0, 0, 0];
    for (let each = 0; each < 3; each++) {
      let [least, most] = [Infinity, -Infinity];
      for (let i = start; i < end; i++) {
        const center = boxes[6 * order[i] + each] + boxes[6 * order[i] + 3 + each];
        if (center < least) least = center;
        if (center > most) most = center;
      }
      if (most - least > span) [axis, low, span] = [each, least, most - least];
    }
    if (span === 0 || end - start === 2) return (start + end) >> 1;
    const binOf = (item: number): number =>
      ((0.999 * BINS * (boxes[6 * item + axis] + boxes[6 * item + 3 + axis] - low)) / span) | 0;

    this.#binCounts.fill(0);
    for (let bin = 0; bin < BINS; bin++) empty(this.#binBoxes, 6 * bin);
    for (let i = start; i < end; i++) {
      const bin = binOf(order[i]);
      this.#binCounts[bin]++;
      unite(this.#binBoxes, 6 * bin, boxes, 6 * order[i]);
    }
    const lastBin = this.#cheapestCut();
    let middle = start;
    for (let i = start; i < end; i++) {
      const item = order[i];
      if (binOf(item) > lastBin) continue;
      order[i] = order[middle];
      order[middle++] = item;
    }
    return middle;
  }

  /** The last bin of the first part. The first and the last bin are never empty. */
  #cheapestCut(): number {
    const [sum, costs] = [this.#sum, this.#costs.fill(0)];
    for (let way = 1; way >= -1; way -= 2) {
      empty(sum, 0);
      for (let step = 0, count = 0; step < BINS - 1; step++) {
        const bin = way > 0 ? step : BINS - 1 - step;
        unite(sum, 0, this.#binBoxes, 6 * bin);
        count += this.#binCounts[bin];
        const [x, y, z] = [sum[3] - sum[0], sum[4] - sum[1], sum[5] - sum[2]];
        costs[way > 0 ? bin : bin - 1] += count * (x * y + y * z + z * x);
      }
    }
    let best = 0;
    for (let bin = 1; bin < BINS - 1; bin++) if (costs[bin] < costs[best]) best = bin;
    return best;
  }
}

export function empty(boxes: Float32Array, at: number): void {
  boxes[at] = boxes[at + 1] = boxes[at + 2] = Infinity;
  boxes[at + 3] = boxes[at + 4] = boxes[at + 5] = -Infinity;
}

export function unite(to: Float32Array, at: number, from: Box, fromAt: number): void {
  for (let axis = 0; axis < 3; axis++) {
    if (from[fromAt + axis] < to[at + axis]) to[at + axis] = from[fromAt + axis];
    if (from[fromAt + 3 + axis] > to[at + 3 + axis]) to[at + 3 + axis] = from[fromAt + 3 + axis];
  }
}
