/** The version of the last edit to any resource. Until it rises, no scene needs to look through its own. */
export const lastEdit = {
  /** To a geometry's shape, or a material's `boundsPadding`. */
  bounds: 0,
  /** To any part of a geometry. */
  geometry: 0,
  /** To a material's `vertex` or `surface`. */
  code: 0,
};
