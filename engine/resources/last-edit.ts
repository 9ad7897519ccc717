/** The version of the last edit to any resource. While it is unchanged, no scene needs to scan its resources. */
export const lastEdit = {
  /** The last edit to a geometry's shape, or to a material's `boundsPadding`. */
  bounds: 0,
  /** The last edit to any part of a geometry. */
  geometry: 0,
  /** The last edit to a material's `vertex` or `surface`. */
  code: 0,
  /** The last edit to a texture's pixels or sampling. */
  texture: 0,
};
