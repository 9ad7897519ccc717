/**
 * A cell's extent says what lies in it and below it: the box of the spheres' centres, and their largest radius.
 * It only widens while the cell lives. Searches trust extents alone, which are much tighter than the loose cubes
 * in a flat or still world. Because they hold the spheres' own numbers, rounding cannot make a cell's test
 * disagree with a sphere's.
 */
export const enum Extent {
  Min = 0,
  Max = 3,
  MaxRadius = 6,
  /** A sphere that shrinks below this should move down. It is 0 in a leaf, and only there. */
  MinRadius = 7,
  Size = 8,
}
