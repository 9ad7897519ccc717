// What the simulation shows to drawing, sound and the page, which only read it.
import type { Course } from '../courses/course.js';
import type { Quat } from '../maths/rotation.js';
import type { Vec3 } from '../maths/vector.js';

/** Every race has this many rivals, besides one or two players. */
export const RIVALS = 5;
export const LAPS = 3;

/** Players come first, so a ship has the same name and colour in every race. */
export const TEAMS = [
  { name: 'Kestrel', color: '#f2601e' },
  { name: 'Halcyon', color: '#18c8ff' },
  { name: 'Viper', color: '#7ddc2a' },
  { name: 'Orchid', color: '#ff3d8b' },
  { name: 'Hornet', color: '#ffc81f' },
  { name: 'Nova', color: '#8f5bff' },
  { name: 'Glacier', color: '#2f62ff' },
] as const;

export type Difficulty = 'easy' | 'normal' | 'hard';

/** The kinds of ship that a player can choose. Rivals fly the first. */
export const CRAFTS = ['merlin', 'wren', 'swift'] as const;
export type Craft = (typeof CRAFTS)[number];

/** What a pilot asks of a ship, be it a person or the AI. */
export interface Controls {
  /** From 0 to 1. */
  throttle: number;
  /** From -1 (left) to 1. */
  steer: number;
  /** From -1 (nose down) to 1. In space only. */
  pitch: number;
  /** Whether `pitch` comes from a key, which is then held within the lane of the gates. */
  isPitchKeyed?: boolean;
  /** Air brakes, from 0 to 1. One tightens a turn to its side, and both stop the ship. */
  brakeLeft: number;
  brakeRight: number;
  /** Spends `energy`. */
  boost: boolean;
  /** In space only. */
  fire: boolean;
  /** Asks to be put back on the course. */
  respawn: boolean;
}

export interface Pose {
  position: Vec3;
  /** The nose is -Z. It leaves out the lean into a turn, which is only drawn. */
  rotation: Quat;
}

export interface ShipState {
  /** An index into `TEAMS`. */
  readonly team: number;
  readonly craft: Craft;
  /** After the last step, and before it. They are equal after a respawn. */
  readonly pose: Pose;
  readonly previous: Pose;
  readonly velocity: Vec3;
  /** As the ship follows them, so with a key's jump smoothed out. */
  readonly controls: Controls;
  /** How hard it is boosting, from 0 to 1. */
  readonly boost: number;
  /** What is left to boost with, from 0 to 1. */
  readonly energy: number;
  /** From 1 down to 0, at which the ship is wrecked and then respawns. */
  readonly shield: number;
  readonly isWrecked: boolean;
  readonly isWrongWay: boolean;
  /** It has gone past its next checkpoint without going through it. */
  readonly hasMissedCheckpoint: boolean;
  /** An index into the course's checkpoints. */
  readonly nextCheckpoint: number;
  /** The race's time at each checkpoint passed, over all laps. */
  readonly splits: readonly number[];
  /** The seconds that each finished lap took. */
  readonly lapTimes: readonly number[];
  /** 1 for the leader. */
  readonly rank: number;
  /** From here on, the AI flies a player's ship. */
  readonly finishTime: number | null;
  /** It was still out when the race's deadline passed. */
  readonly isRetired: boolean;
  /** Where to shoot to hit the rival or rock that is nearest to the line of fire. */
  readonly lead: { readonly point: Vec3; readonly isOnTarget: boolean } | null;
}

export interface ShotState {
  readonly position: Vec3;
  readonly previous: Vec3;
  readonly team: number;
}

/** `ship` is an index into the race's ships, and `rock` into the course's rocks. */
export type RaceEvent =
  | { type: 'count'; left: number }
  | { type: 'checkpoint' | 'lap' | 'finish' | 'pad' | 'shot' | 'land' | 'wreck' | 'respawn'; ship: number }
  | { type: 'hit'; ship: number; point: Vec3; /** From 0, a scrape, to 1. */ force: number }
  | { type: 'impact'; point: Vec3 }
  | { type: 'shatter'; rock: number };

export interface RaceState {
  readonly course: Course;
  /** The first so many ships are flown by people. With none, the race is a display. */
  readonly players: number;
  readonly ships: readonly ShipState[];
  readonly shots: readonly ShotState[];
  /** In seconds from the start, so below 0 during the countdown. */
  readonly time: number;
  /** Once one player has finished: the time by which the other must. */
  readonly deadline: number | null;
  /** Every player has finished or retired. */
  readonly isOver: boolean;
}

/** One lap as it was flown. It is plain data, so that it can be saved. */
export interface Ghost {
  /** In seconds. */
  readonly lapTime: number;
  /** From the start of the lap to each checkpoint. */
  readonly splits: readonly number[];
  /** Seconds between samples. */
  readonly interval: number;
  /** Seven numbers for each: a position, then a rotation. */
  readonly samples: readonly number[];
}
