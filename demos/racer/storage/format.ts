// The saved format. Each key holds one JSON object, so damage to one costs no other. Players keep what any
// release wrote: add optional fields freely, but a change of meaning needs a new version that still opens this one.
import type { CourseId } from '../courses/course.js';
import type { Round } from '../sim/championship.js';
import { CRAFTS, type Craft, type Difficulty, type Ghost } from '../sim/state.js';

export const VERSION = 1;

export const SETTINGS_KEY = 'scengine-racer/settings';
export const timesKey = (course: CourseId): string => `scengine-racer/times/${course}`;
export const ghostKey = (course: CourseId): string => `scengine-racer/ghost/${course}`;

export const openingKey = (course: CourseId): string => `scengine-racer/opening/${course}`;
export const championshipKey = ({ difficulty, players }: Series): string =>
  `scengine-racer/championship/${difficulty}-${players}`;

export type Fields = Record<string, unknown>;

/** In seconds. `splits` run from the start of the lap to each checkpoint. */
export type Lap = Pick<Ghost, 'lapTime' | 'splits'>;

/** The records of one course. Rivals get in the way of a whole race, so those go by difficulty. */
export interface Times {
  lap?: Lap;
  race?: Partial<Record<Difficulty, number>>;
}

/** There is a championship for each of these. */
export type Series = Pick<Settings, 'difficulty' | 'players'>;

export interface Championship {
  /** Those so far of the one under way. */
  rounds: Round[];
  /** A player's best place in one that was finished. */
  best?: number;
}

/** Only what the player has changed is saved. */
export interface Settings {
  course: CourseId;
  difficulty: Difficulty;
  players: 1 | 2;
  craft: Craft;
  secondCraft: Craft;
  quality: 'auto' | 'low' | 'medium' | 'high';
  /** From 0 to 1. */
  volume: number;
  muted: boolean;
  music: boolean;
  reducedMotion: boolean;
  invertPitch: boolean;
  ghost: boolean;
  autoAccelerate: boolean;
  statistics: boolean;
}

const DIFFICULTIES = ['easy', 'normal', 'hard'];
const NUMBERS_PER_SAMPLE = 7;

type Check = (value: unknown) => boolean;

function oneOf(...choices: unknown[]): Check {
  return (value) => choices.includes(value);
}

const isSwitch = oneOf(true, false);

const SETTING_CHECKS: Record<keyof Settings, Check> = {
  course: oneOf('canyon', 'city', 'orbit', 'caverns'),
  difficulty: oneOf(...DIFFICULTIES),
  players: oneOf(1, 2),
  quality: oneOf('auto', 'low', 'medium', 'high'),
  volume: (value) => typeof value === 'number' && value >= 0 && value <= 1,
  muted: isSwitch,
  music: isSwitch,
  craft: oneOf(...CRAFTS),
  secondCraft: oneOf(...CRAFTS),
  reducedMotion: isSwitch,
  invertPitch: isSwitch,
  ghost: isSwitch,
  autoAccelerate: isSwitch,
  statistics: isSwitch,
};

/** Leaves out what only a later release knows, such as another course. */
export function knownSettings(fields: Fields): Partial<Settings> {
  const known = Object.entries(SETTING_CHECKS).filter(([name, isValid]) => isValid(fields[name]));
  return Object.fromEntries(known.map(([name]) => [name, fields[name]]));
}

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isTimes(value: unknown): value is Times {
  if (!isFields(value)) return false;
  const { lap, race = {} } = value;
  if (lap !== undefined && !isLap(lap)) return false;
  return isFields(race) && DIFFICULTIES.every((name) => race[name] === undefined || isDuration(race[name]));
}

export function isGhost(value: unknown): value is Ghost {
  if (!isFields(value)) return false;
  const { interval, samples } = value;
  const hasSamples = isNumbers(samples) && samples.length > 0 && samples.length % NUMBERS_PER_SAMPLE === 0;
  return hasSamples && isDuration(interval) && isLap(value);
}

export function isChampionship(value: unknown): value is Championship {
  if (!isFields(value) || !Array.isArray(value.rounds)) return false;
  const isRound = (round: unknown): boolean =>
    Array.isArray(round) && isNumbers(round.map((points) => points ?? 0));
  return value.rounds.every(isRound) && (value.best === undefined || Number.isInteger(value.best));
}

function isLap(value: unknown): boolean {
  return isFields(value) && isDuration(value.lapTime) && isNumbers(value.splits);
}

function isDuration(value: unknown): boolean {
  return typeof value === 'number' && value > 0 && value < Infinity;
}

function isNumbers(value: unknown): value is number[] {
  return Array.isArray(value) && value.every(Number.isFinite);
}
