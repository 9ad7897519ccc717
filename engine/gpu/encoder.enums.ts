/** Bind groups, from the one that changes least often. Group 0 is the pass's own. */
export const enum BindGroup {
  /** What a run of draws shares, such as a draw list's table or a fullscreen pass's textures. */
  Draws = 1,
  Material = 2,
  Geometry = 3,
}
