/** Counts edits to any resource, so that while there are none, no scene need look through its own. */
export const editClock = {
  /** Of a geometry's shape, or a material's `boundsPadding`. */
  bounds: 0,
  /** Of any part of a geometry. */
  geometries: 0,
};
