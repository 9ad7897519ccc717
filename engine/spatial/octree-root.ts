import { NO_CELL, type OctreeCells } from './octree-cells.js';
import { Extent } from './octree.enums.js';

/**
 * The root does not grow for a sphere farther out or larger than this, which keeps the centres of cells exact and
 * the tree shallow. Such a sphere stays in the root itself.
 */
const WORLD_LIMIT = 2 ** 50;

/** Makes or grows the root until it owns the sphere at `spheres[at]`. False if that is beyond the world's limit. */
export function growRoot(cells: OctreeCells, spheres: Float64Array, at: number): boolean {
  let withinLimit = true;
  for (let i = at; i < at + 4; i++) withinLimit &&= Math.abs(spheres[i]) <= WORLD_LIMIT;

  if (cells.root === NO_CELL) {
    const root = (cells.root = cells.create(NO_CELL));
    for (let axis = 0; axis < 3; axis++) {
      cells.cubes[4 * root + axis] = withinLimit ? Math.round(spheres[at + axis]) : 0;
    }
    cells.cubes[4 * root + 3] = 1;
  }
  if (!withinLimit) return false;
  while (!cells.owns(cells.root, spheres, at)) doubleRoot(cells, cells.octantOf(cells.root, spheres, at));
  return true;
}

/** Drops roots that hold nothing but one child. */
export function shrinkRoot(cells: OctreeCells): void {
  while (cells.root !== NO_CELL) {
    const root = cells.root;
    if (cells.items.lengthOf(root) > 0) return;
    let heir = NO_CELL;
    for (let octant = 0; octant < 8; octant++) {
      const child = cells.children[8 * root + octant];
      if (child === NO_CELL) continue;
      if (heir !== NO_CELL) return;
      heir = child;
    }
    cells.free(root);
    cells.parents[heir] = NO_CELL;
    cells.root = heir;
  }
}

function doubleRoot(cells: OctreeCells, towardsOctant: number): void {
  const old = cells.root;
  // A leaf has no children to stay aligned with, so it can grow in place.
  const root = cells.isLeaf(old) ? old : cells.create(NO_CELL);
  const cubes = cells.cubes;
  const half = cubes[4 * old + 3];
  for (let axis = 0; axis < 3; axis++) {
    cubes[4 * root + axis] = cubes[4 * old + axis] + ((towardsOctant >> axis) & 1 ? half : -half);
  }
  cubes[4 * root + 3] = 2 * half;
  if (root === old) return;

  cells.extents.copyWithin(Extent.Size * root, Extent.Size * old, Extent.Size * old + Extent.MinRadius);
  cells.open(root);
  cells.totals[root] = cells.totals[old];
  cells.children[8 * root + (towardsOctant ^ 7)] = old;
  cells.parents[old] = root;
  cells.root = root;
}
