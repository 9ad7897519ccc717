import { Side, type FacePlane } from './face-plane.js';

/** Up to this many triangles, any face may be a splitter. The work grows with the square of the count. */
const SMALL_MESH = 1200;
/** In a bigger mesh, only faces of this many times the mean area are tried, since a centroid sort gets those wrong. */
const BIG_FACE = 16;
/** The budget of triangle-plane tests. Whatever is not partitioned by then is sorted by centroid. */
const MAX_TESTS = 2_000_000;
/** In radians. A plane with a larger angular error would classify its neighbours as coplanar. */
const MAX_ANGULAR_ERROR = 0.01;

/** A node of the BSP tree while it is built. Parents come before their children. */
export interface PartitionNode {
  /** (nx, ny, nz, d), or undefined in a leaf, whose triangles no face plane can separate. */
  plane: [number, number, number, number] | undefined;
  /** The triangles in the plane, in index order, or all those of a leaf. */
  triangles: number[];
  front: PartitionNode | undefined;
  back: PartitionNode | undefined;
  /** How many triangles are in the node and below it. */
  total: number;
}

export function leafOf(triangles: number[]): PartitionNode {
  return {
    plane: undefined,
    triangles,
    front: undefined,
    back: undefined,
    total: triangles.length,
  };
}

/**
 * Builds a BSP tree from those face planes of a mesh that cut no triangle. It gives an exact order from any
 * viewpoint (Fuchs, Kedem and Naylor, 1980) without splitting triangles. Planes are tried in the order of
 * `triangles`, which must be by decreasing area.
 */
export function partitionFaces(plane: FacePlane, triangles: number[], areas: Float32Array): PartitionNode[] {
  const meanArea = areas.reduce((sum, area) => sum + area, 0) / areas.length;
  const leastArea = triangles.length > SMALL_MESH ? BIG_FACE * meanArea : 0;
  const sides = new Uint8Array(triangles.length);
  /** By triangle: the index of the last node that it was part of. */
  const owners = new Int32Array(triangles.length).fill(-1);
  /** By triangle: another triangle that its plane cuts. While the two share a node, that plane need not be tried again. */
  const blockers = new Int32Array(triangles.length).fill(-1);
  let tests = 0;

  /** Fills `sides`, and returns the first triangle that `plane` cuts, or -1. */
  function classify(members: number[]): number {
    for (const triangle of members) {
      tests++;
      // A triangle with no area draws nothing, so it may go anywhere.
      const side = areas[triangle] > 0 ? plane.sideOfTriangle(triangle) : Side.On;
      if (side === Side.Both) return triangle;
      sides[triangle] = side;
    }
    return -1;
  }

  /** Leaves the splitting plane in `plane`, if there is one. */
  function findSplitter(members: number[], index: number): boolean {
    for (const triangle of members) owners[triangle] = index;
    for (const triangle of members) {
      if (tests > MAX_TESTS || areas[triangle] <= leastArea) return false;
      if (blockers[triangle] >= 0 && owners[blockers[triangle]] === index) continue;
      if (!plane.set(triangle) || plane.angularError > MAX_ANGULAR_ERROR) continue;
      blockers[triangle] = classify(members);
      if (blockers[triangle] < 0) return true;
    }
    return false;
  }

  const nodes: PartitionNode[] = [];
  function addNode(members: number[]): PartitionNode | undefined {
    if (members.length === 0) return undefined;
    nodes.push(leafOf(members));
    return nodes.at(-1);
  }

  addNode(triangles);
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index];
    if (!findSplitter(node.triangles, index)) continue;
    const bySide: number[][] = [[], [], []];
    for (const triangle of node.triangles) bySide[sides[triangle]].push(triangle);
    const { nx, ny, nz, x, y, z } = plane;
    node.plane = [nx, ny, nz, -(nx * x + ny * y + nz * z)];
    node.triangles = bySide[Side.On].sort((a, b) => a - b);
    node.front = addNode(bySide[Side.Front]);
    node.back = addNode(bySide[Side.Back]);
  }
  return nodes;
}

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
