import { RadixSorter } from '../core/radix-sort.js';
import { type Bounds, boundsOf } from '../math/bounds.js';
import { leafOf, type PartitionNode, partitionFaces } from './face-partition.js';
import { cornerOffset, FacePlane, type Indices, Side, triangleCountOf } from './face-plane.js';

/** Tests of a vertex against a plane. */
const MAX_CONVEXITY_TESTS = 4_000_000;
/** 22 bits take two passes of the radix sort, and resolve the mesh's depth about as finely as float32. */
const LARGEST_KEY = 2 ** 22 - 1;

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
 * Orders the triangles of one mesh far to near. The order is exact wherever face planes separate the triangles,
 * and by centroid among the rest. It follows from the shape alone, except that triangles in one dividing plane,
 * and those with one centroid, keep the order of the indices.
 */
export class FaceSorter {
  readonly #nodes: PartitionNode[];
  /** The triangles in leaves, with the index of the leaf and the centroid of each. */
  readonly #loose: Uint32Array;
  readonly #leaves: Uint32Array;
  readonly #centroids: Float32Array;
  readonly #centroidBounds: Bounds;
  readonly #order: Uint32Array;
  #sorter: RadixSorter | undefined;

  /** Without `exact` it goes by centroids alone, and is many times quicker to build. */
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
    this.#nodes = exact
      ? partitionFaces(plane, orderByShape(centroids, areas), areas)
      : [leafOf([...areas.keys()])];

    const looseCount = this.#nodes.reduce((sum, node) => sum + (node.plane ? 0 : node.total), 0);
    this.#loose = new Uint32Array(looseCount);
    this.#leaves = new Uint32Array(looseCount);
    this.#centroids = new Float32Array(3 * looseCount);
    this.#order = new Uint32Array(looseCount);
    let at = 0;
    for (const [index, node] of this.#nodes.entries()) {
      if (node.plane) continue;
      for (const triangle of node.triangles) {
        for (let axis = 0; axis < 3; axis++) this.#centroids[3 * at + axis] = centroids[3 * triangle + axis];
        this.#leaves[at] = index;
        this.#loose[at++] = triangle;
      }
      node.triangles = [];
    }
    this.#centroidBounds = boundsOf(this.#centroids);
  }

  /**
   * Writes the numbers of all triangles to `out`, far to near. All is in object space: `eye` is (x, y, z, 1), or
   * (direction towards the viewer, 0) for an orthographic view, and depth grows along `depthAxis`.
   */
  sort(eye: ArrayLike<number>, depthAxis: ArrayLike<number>, out: Uint32Array): void {
    const nodes = this.#nodes;
    if (nodes.length > 0) nodes[0].start = 0;
    // Each node deals out its stretch of the result, so even a tree that is one long chain needs no stack.
    for (let index = 0; index < nodes.length; index++) {
      const { plane, triangles, front, back, start } = nodes[index];
      if (!plane) continue;
      const eyeInFront = plane[0] * eye[0] + plane[1] * eye[1] + plane[2] * eye[2] + plane[3] * eye[3] >= 0;
      const far = eyeInFront ? back : front;
      const near = eyeInFront ? front : back;
      let to = start;
      if (far) {
        far.start = to;
        to += far.total;
      }
      for (let i = 0; i < triangles.length; i++) out[to++] = triangles[i];
      if (near) near.start = to;
    }
    if (this.#loose.length > 0) this.#sortLeaves(depthAxis, out);
  }

  /** Sorts the triangles of all leaves at once, then hands each to its own leaf's stretch. */
  #sortLeaves(depthAxis: ArrayLike<number>, out: Uint32Array): void {
    const { min, max } = this.#centroidBounds;
    let farthest = 0;
    let range = 0;
    for (let axis = 0; axis < 3; axis++) {
      farthest += depthAxis[axis] * (depthAxis[axis] > 0 ? max[axis] : min[axis]);
      range += Math.abs(depthAxis[axis]) * (max[axis] - min[axis]);
    }
    const scale = range > 0 ? (LARGEST_KEY - 1) / range : 0;

    const order = this.#order;
    const centroids = this.#centroids;
    const sorter = (this.#sorter ??= new RadixSorter());
    const keys = sorter.keys(order.length);
    const x = depthAxis[0];
    const y = depthAxis[1];
    const z = depthAxis[2];
    for (let i = 0; i < order.length; i++) {
      const depth = x * centroids[3 * i] + y * centroids[3 * i + 1] + z * centroids[3 * i + 2];
      keys[i] = (farthest - depth) * scale;
      order[i] = i;
    }
    sorter.sort(order, order.length);
    for (let i = 0; i < order.length; i++) {
      out[this.#nodes[this.#leaves[order[i]]].start++] = this.#loose[order[i]];
    }
  }
}

/** The triangles by falling area and then by centroid, so that nothing later depends on how they were listed. */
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
