import { RadixSorter } from '../core/radix-sort.js';
import { BspTree, leafOf, partitionFaces } from './bsp-tree.js';
import { cornerOffset, FacePlane, Side, triangleCountOf, type Indices } from './face-plane.js';
import { LeafSorter } from './leaf-sorter.js';

/** The budget of vertex-plane tests. */
const MAX_CONVEXITY_TESTS = 4_000_000;
const NO_TRIANGLES = /* @__PURE__ */ new Uint32Array(0);

/**
 * Whether every vertex in use is on or behind the plane of every face, to within float32 rounding. Such a mesh
 * needs no sorting beyond back faces first. False too when the mesh is too big to check.
 */
export function isConvex(positions: Float32Array, indices: Indices): boolean {
  const triangleCount = triangleCountOf(positions, indices);
  const vertices = new Set<number>();
  for (let corner = 0; corner < 3 * triangleCount; corner++) {
    vertices.add(cornerOffset(indices, corner));
    if (vertices.size * triangleCount > MAX_CONVEXITY_TESTS) return false;
  }

  const offsets = Int32Array.from(vertices);
  const plane = new FacePlane(positions, indices);
  for (let triangle = 0; triangle < triangleCount; triangle++) {
    if (!plane.set(triangle)) continue;
    for (let i = 0; i < offsets.length; i++) if (plane.sideOfVertex(offsets[i]) === Side.Front) return false;
  }
  return true;
}

/**
 * Orders the triangles of one mesh far to near: exactly, by a BSP tree, where face planes separate them, and
 * by centroid within the tree's leaves. The order depends on the shape alone, except that triangles in one
 * splitting plane, or with equal centroids, keep their index order.
 */
export class FaceSorter {
  readonly #tree: BspTree;
  readonly #leaves: LeafSorter | null;

  /** Without `exact` it sorts by centroid alone, and is many times quicker to build. */
  constructor(positions: Float32Array, indices: Indices, exact = true) {
    const count = triangleCountOf(positions, indices);
    const plane = new FacePlane(positions, indices);
    const centroids = new Float32Array(3 * count);
    const areas = new Float32Array(count);
    for (let triangle = 0; triangle < count; triangle++) {
      plane.set(triangle);
      centroids[3 * triangle] = plane.x;
      centroids[3 * triangle + 1] = plane.y;
      centroids[3 * triangle + 2] = plane.z;
      areas[triangle] = plane.area;
    }
    const nodes = exact
      ? partitionFaces(plane, orderByShape(centroids, areas), areas)
      : [leafOf([...areas.keys()])];

    const leaves = nodes.filter((node) => !node.plane && node.total > 0);
    const members = leaves.map((leaf) => leaf.triangles);
    this.#leaves = leaves.length > 0 ? new LeafSorter(members, centroids) : null;
    this.#tree = new BspTree(nodes);
  }

  /**
   * Writes the numbers of all triangles to `out`, far to near. All is in object space: `eye` is (x, y, z, 1),
   * or (direction towards the viewer, 0) for an orthographic view, and depth grows along `depthAxis`. With
   * `isRough` that axis is quantised, so that a cached order can be used.
   */
  sort(eye: ArrayLike<number>, depthAxis: ArrayLike<number>, out: Uint32Array, isRough = false): void {
    const loose = isRough ? this.#leaves?.roughlyAlong(depthAxis) : this.#leaves?.along(depthAxis);
    this.#tree.farToNear(eye, loose ?? NO_TRIANGLES, out);
  }
}

/** The triangles by decreasing area and then by centroid, so that the tree does not depend on their index order. */
function orderByShape(centroids: Float32Array, areas: Float32Array): number[] {
  const count = areas.length;
  const order = new Uint32Array(count).map((_, triangle) => triangle);
  const sorter = new RadixSorter();
  const keys = sorter.floatKeys(count);
  for (let axis = 0; axis < 3; axis++) {
    for (let i = 0; i < count; i++) keys[i] = centroids[3 * order[i] + axis];
    sorter.sortByFloats(order, count);
  }
  for (let i = 0; i < count; i++) keys[i] = -areas[order[i]];
  sorter.sortByFloats(order, count);
  return Array.from(order);
}
