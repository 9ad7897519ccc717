// A championship is one race on each course, in the catalogue's order.
import { COURSES } from '../courses/catalogue.js';
import { range } from '../maths/scalar.js';
import type { Race } from './race.js';
import { TEAMS } from './state.js';

/** By place. A ship that retires gets none. */
const POINTS = [10, 7, 5, 3, 2, 1, 0];

/** The points of a round by team, with `null` for one that is not in the race. */
export type Round = (number | null)[];

export interface Table {
  /** From the leader down. */
  rows: { team: number; last: number; total: number }[];
  roundCount: number;
  isFinal: boolean;
}

/** Ships that are still out are placed by their pace. */
export function scoreRound(race: Race): Round {
  const round: Round = TEAMS.map(() => null);
  race.finishingOrder.forEach((index, place) => {
    const { team, isRetired } = race.ships[index];
    round[team] = isRetired ? 0 : POINTS[place];
  });
  return round;
}

/** A tie goes to whoever did better in the last round. */
export function tableOf(rounds: readonly Round[]): Table {
  const rows = range(0, TEAMS.length)
    .filter((team) => rounds.some((round) => typeof round[team] === 'number'))
    .map((team) => ({
      team,
      last: rounds.at(-1)![team] ?? 0,
      total: rounds.reduce((sum, round) => sum + (round[team] ?? 0), 0),
    }))
    .sort((a, b) => b.total - a.total || b.last - a.last);
  return { rows, roundCount: rounds.length, isFinal: rounds.length >= COURSES.length };
}
