import type { Node, Scene } from 'scengine-ts';
import type { RaceEvent, RaceState } from '../sim/state.js';

/** A node's `layers`. The quality of the picture decides which of them a view takes. */
export const LAYER = {
  /** What a race cannot do without. Meshes are here by default. */
  base: 1,
  /** Detail that the lowest quality levels leave out. */
  detail: 2,
  /** Cheap stand-ins for that detail, where it is left out. */
  plain: 4,
  /** What costs much for each pixel or needs a nested view: only for the main view, at the higher qualities. */
  luxury: 8,
  /** Seen only by the first or the second player. */
  players: [16, 32],
} as const;

/** All of a course that is drawn, but for the ships. */
export interface Scenery {
  scene: Scene;
  /** What rushes past the eye, and so is left out for reduced motion. */
  streaks?: readonly Node[];
  /** Puts it as it is at the start of a race. */
  reset?(): void;
  react?(event: RaceEvent): void;
  /** Once a frame. `star` is the first ship, where it is drawn. */
  update?(race: RaceState, delta: number, star: Node): void;
}

/** Puts a whole branch on a layer. */
export function onLayer<Branch extends Node>(layers: number, branch: Branch): Branch {
  branch.traverse((node) => (node.layers = layers));
  return branch;
}
