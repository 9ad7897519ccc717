/*
 * How the engine tracks change. Whatever changes takes the next version, and a reader keeps the version that it has
 * seen. All versions come from one counter, so those of different things can be compared: a shadow map is out of
 * date if any of its casters is newer than it is. A group of things also has the version of its newest member, so
 * that a reader can skip the group.
 *
 * What is computed afresh in every frame, such as a draw list or a uniform, has no setter that could take a version.
 * It is compared with the copy that was last sent to the GPU.
 */
let latest = 0;

/** A number above every version so far. */
export function nextVersion(): number {
  return ++latest;
}
