import type { PartitionNode } from './face-partition.js';

const LEAF = -1;

/** The fields of one node. A missing child points at a sentinel node at the end, which is never visited. */
const enum Word {
  Front = 0,
  Back = 1,
  /** How many triangles lie in its plane, or LEAF. */
  InPlane = 2,
  Total = 3,
  /** Scratch: where the node's triangles start in the result. */
  Start = 4,
  Size = 5,
}

/** A BSP tree of triangles, flattened into arrays that a sort reads from end to end. */
export class BspTree {
  readonly #words: Int32Array;
  readonly #planes: Float64Array;
  /** The triangles that lie in splitting planes, in node order. */
  readonly #inPlanes: Uint32Array;

  /** Parents come before their children. */
  constructor(nodes: readonly PartitionNode[]) {
    const numbers = new Map<PartitionNode | undefined, number>(nodes.map((node, number) => [node, number]));
    numbers.set(undefined, nodes.length);
    this.#words = new Int32Array(Word.Size * (nodes.length + 1));
    this.#planes = new Float64Array(4 * nodes.length);
    nodes.forEach(({ plane, triangles, front, back, total }, number) => {
      const inPlane = plane ? triangles.length : LEAF;
      this.#words.set([numbers.get(front)!, numbers.get(back)!, inPlane, total], Word.Size * number);
      if (plane) this.#planes.set(plane, 4 * number);
    });
    this.#inPlanes = Uint32Array.from(nodes.flatMap(({ plane, triangles }) => (plane ? triangles : [])));
  }

  /**
   * Writes the triangles to `out`, far to near from the homogeneous point `eye`. `loose` has the triangles of
   * the leaves, already sorted.
   */
  farToNear(eye: ArrayLike<number>, loose: Uint32Array, out: Uint32Array): void {
    const words = this.#words;
    const planes = this.#planes;
    const inPlanes = this.#inPlanes;
    const x = eye[0];
    const y = eye[1];
    const z = eye[2];
    const w = eye[3];
    let nextLoose = 0;
    let nextInPlane = 0;
    // Each node assigns its children their ranges of the output, so the traversal needs no stack at any depth.
    for (let plane = 0, at = 0; plane < planes.length; plane += 4, at += Word.Size) {
      const inPlane = words[at + Word.InPlane];
      let to = words[at + Word.Start];
      if (inPlane === LEAF) {
        for (const end = to + words[at + Word.Total]; to < end; to++) out[to] = loose[nextLoose++];
        continue;
      }
      const height =
        planes[plane] * x + planes[plane + 1] * y + planes[plane + 2] * z + planes[plane + 3] * w;
      const far = Word.Size * words[at + (height >= 0 ? Word.Back : Word.Front)];
      const near = Word.Size * words[at + (height >= 0 ? Word.Front : Word.Back)];
      words[far + Word.Start] = to;
      to += words[far + Word.Total];
      for (const end = to + inPlane; to < end; to++) out[to] = inPlanes[nextInPlane++];
      words[near + Word.Start] = to;
    }
  }
}
