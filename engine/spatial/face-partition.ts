import { type FacePlane, Side } from './face-plane.js';

/** Up to this many triangles, any face may be a splitter. The work grows with the square of the count. */
const SMALL_MESH = 1200;
/** In a bigger mesh, only faces of this many times the mean area are tried, since a centroid sort gets those wrong. */
const BIG_FACE = 16;
/** The budget of triangle-plane tests. Whatever is not partitioned by then is sorted by centroid. */
const MAX_TESTS = 2_000_000;
/** In radians. A plane with a larger angular error would classify its neighbours as coplanar. */
const MAX_WOBBLE = 0.01;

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
  function findDivider(members: number[], index: number): boolean {
    for (const triangle of members) owners[triangle] = index;
    for (const triangle of members) {
      if (tests > MAX_TESTS || areas[triangle] <= leastArea) return false;
      if (blockers[triangle] >= 0 && owners[blockers[triangle]] === index) continue;
      if (!plane.set(triangle) || plane.wobble > MAX_WOBBLE) continue;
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
    if (!findDivider(node.triangles, index)) continue;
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
