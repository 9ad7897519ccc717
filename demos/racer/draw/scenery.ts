import type { Effect, Node, Scene } from 'scengine-ts';
import type { RaceEvent, RaceState } from '../sim/state.js';

/** What is drawn at one level of quality. No change of level compiles anything. */
export interface Level {
  layers: number;
  /** A view's `shadowQuality`, or 0 for no shadows. */
  shadows: number;
  /** Temporal antialiasing, bounced light, the screen filters and the rear-view mirror. */
  effects: boolean;
  antialias: boolean;
  /** SSAO, soft shadows and screen reflections. */
  finery: boolean;
}

/** A node's `layers`. The quality of the picture decides which of them a view takes. */
export const LAYER = {
  /** What every quality shows. Meshes are here by default. */
  base: 1,
  /** What costs much for each pixel or needs a nested view: only for the main view, at the higher qualities. */
  luxury: 2,
  /** Seen only by the first or the second player. */
  players: [4, 8],
} as const;

/** All of a course that is drawn, but for the ships. */
export interface Scenery {
  scene: Scene;
  /** The effects that belong to the place, for a player's views of it. */
  effectsOf?(player: number): readonly Effect[];
  /** Whether its look depends on shadows, which it then has at every quality. */
  needsShadows?: boolean;
  /** What rushes past the eye, and so is left out for reduced motion. */
  streaks?: readonly Node[];
  /** Puts it as it is at the start of a race. */
  reset?(): void;
  react?(event: RaceEvent): void;
  /** Once a frame. `followed` has the ship of each player's view, where it is drawn. */
  update?(race: RaceState, delta: number, followed: readonly Node[], level: Level): void;
  /** At a level with no bounced light, sets the whole scene's light to suit the place of one ship. Its view is drawn next. */
  lightAround?(ship: Node): void;
}
