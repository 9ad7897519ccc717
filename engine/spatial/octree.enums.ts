/**
 * A cell's extent bounds what lies in it and below it: the box of the spheres' centres, and their largest
 * radius. It only grows while the cell exists. Searches test extents, not the loose cubes, since extents are
 * much tighter in a flat or static world. They hold the spheres' exact values, so rounding cannot make a
 * cell's test disagree with a sphere's.
 */
export const enum Extent {
  Min = 0,
  Max = 3,
  MaxRadius = 6,
  /** A sphere that shrinks below this should move down. It is 0 in a leaf, and only there. */
  MinRadius = 7,
  Size = 8,
}
