import type { UintList } from '../core/growable.js';
import type { Frustum } from '../math/frustum.js';
import { NO_CELL, type OctreeCells } from './octree-cells.js';
import { Extent } from './octree.enums.js';

/** Octants in front-to-back order for an eye in octant 0. XOR with the eye's octant gives the order for any eye. */
const NEAR_TO_FAR = [0, 1, 2, 4, 3, 5, 6, 7];
const OUTSIDE = -1;

/**
 * Finds an octree's items in a frustum or a sphere. The recursion passes only integers and arrays, because V8
 * boxes float arguments on the heap.
 */
export class OctreeSearch {
  readonly #cells: OctreeCells;
  /** The eye's position in a frustum cull, or the centre and radius in a sphere query. */
  readonly #probe = new Float64Array(4);
  #tested = 0;

  constructor(cells: OctreeCells) {
    this.#cells = cells;
  }

  /** Returns how many spheres were tested one by one. */
  cull(spheres: Float64Array, frustum: Frustum, eye: ArrayLike<number>, out: UintList): number {
    for (let axis = 0; axis < 3; axis++) this.#probe[axis] = eye[axis];
    this.#tested = 0;
    const root = this.#cells.root;
    if (root !== NO_CELL) this.#cullCell(root, (1 << frustum.count) - 1, frustum.planes, spheres, out);
    return this.#tested;
  }

  querySphere(spheres: Float64Array, x: number, y: number, z: number, radius: number, out: UintList): void {
    this.#probe[0] = x;
    this.#probe[1] = y;
    this.#probe[2] = z;
    this.#probe[3] = radius;
    if (this.#cells.root !== NO_CELL) this.#queryCell(this.#cells.root, spheres, out);
  }

  /** `mask` has a bit for each plane that the parent is not wholly inside. */
  #cullCell(cell: number, mask: number, planes: Float64Array, spheres: Float64Array, out: UintList): void {
    const cells = this.#cells;
    if (mask !== 0) mask = cuttingPlanes(cells.extents, Extent.Size * cell, planes, mask);
    if (mask === OUTSIDE) return;

    const start = out.length;
    cells.items.appendTo(cell, out);
    if (mask !== 0) this.#tested += out.length - start;
    for (let rest = mask; rest !== 0 && out.length > start; rest &= rest - 1) {
      keepInsidePlane(out, start, spheres, planes, 4 * lowestBit(rest));
    }

    if (!cells.hasChildren(cell)) return;
    const eyeOctant = cells.octantOf(cell, this.#probe, 0);
    for (let i = 0; i < 8; i++) {
      const child = cells.children[8 * cell + (NEAR_TO_FAR[i] ^ eyeOctant)];
      if (child !== NO_CELL) this.#cullCell(child, mask, planes, spheres, out);
    }
  }

  #queryCell(cell: number, spheres: Float64Array, out: UintList): void {
    const cells = this.#cells;
    if (!extentTouches(cells.extents, Extent.Size * cell, this.#probe)) return;
    const start = out.length;
    cells.items.appendTo(cell, out);
    keepTouching(out, start, spheres, this.#probe);
    if (!cells.hasChildren(cell)) return;
    for (let octant = 0; octant < 8; octant++) {
      const child = cells.children[8 * cell + octant];
      if (child !== NO_CELL) this.#queryCell(child, spheres, out);
    }
  }
}

function lowestBit(mask: number): number {
  return 31 - Math.clz32(mask & -mask);
}

/** The planes of `mask` that may cull some of the cell's spheres, or OUTSIDE if one plane culls them all. */
function cuttingPlanes(extents: Float64Array, at: number, planes: Float64Array, mask: number): number {
  const minX = extents[at + Extent.Min];
  const minY = extents[at + Extent.Min + 1];
  const minZ = extents[at + Extent.Min + 2];
  const maxX = extents[at + Extent.Max];
  const maxY = extents[at + Extent.Max + 1];
  const maxZ = extents[at + Extent.Max + 2];
  const radius = extents[at + Extent.MaxRadius];
  for (let rest = mask; rest !== 0; rest &= rest - 1) {
    const plane = lowestBit(rest);
    const nx = planes[4 * plane];
    const ny = planes[4 * plane + 1];
    const nz = planes[4 * plane + 2];
    const offset = planes[4 * plane + 3];
    // Summed in the order of Frustum.touchesSphere, so that these bound its result to the last bit.
    const most = nx * (nx < 0 ? minX : maxX) + ny * (ny < 0 ? minY : maxY) + nz * (nz < 0 ? minZ : maxZ);
    if (most + offset < -radius) return OUTSIDE;
    const least = nx * (nx < 0 ? maxX : minX) + ny * (ny < 0 ? maxY : minY) + nz * (nz < 0 ? maxZ : minZ);
    if (least + offset >= 0) mask ^= 1 << plane;
  }
  return mask;
}

/** Filters `list` from `start` on. The loop is branchless, so that the CPU can fetch many spheres at once. */
function keepInsidePlane(
  list: UintList,
  start: number,
  spheres: Float64Array,
  planes: Float64Array,
  plane: number,
): void {
  const { items, length } = list;
  const nx = planes[plane];
  const ny = planes[plane + 1];
  const nz = planes[plane + 2];
  const offset = planes[plane + 3];
  let kept = start;
  for (let i = start; i < length; i++) {
    const id = items[i];
    const at = 4 * id;
    items[kept] = id;
    kept += +(nx * spheres[at] + ny * spheres[at + 1] + nz * spheres[at + 2] + offset >= -spheres[at + 3]);
  }
  list.length = kept;
}

function extentTouches(extents: Float64Array, at: number, probe: Float64Array): boolean {
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) {
    const gap = Math.max(
      extents[at + Extent.Min + axis] - probe[axis],
      probe[axis] - extents[at + Extent.Max + axis],
      0,
    );
    squared += gap * gap;
  }
  const reach = extents[at + Extent.MaxRadius] + probe[3];
  return squared <= reach * reach;
}

function keepTouching(list: UintList, start: number, spheres: Float64Array, probe: Float64Array): void {
  const { items, length } = list;
  let kept = start;
  for (let i = start; i < length; i++) {
    const id = items[i];
    const x = spheres[4 * id] - probe[0];
    const y = spheres[4 * id + 1] - probe[1];
    const z = spheres[4 * id + 2] - probe[2];
    const reach = spheres[4 * id + 3] + probe[3];
    items[kept] = id;
    kept += +(x * x + y * y + z * z <= reach * reach);
  }
  list.length = kept;
}
