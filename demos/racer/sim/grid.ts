import type { Course } from '../courses/course.js';
import { range } from '../maths/scalar.js';
import { HOVER_HEIGHT } from './hover.js';
import { Ship } from './ship.js';
import { CRAFTS, RIVALS, TEAMS, type Craft } from './state.js';

/** In metres. */
const GRID = { front: 10, spacing: 9, across: 5.5 };

/** The ships, players first, in two staggered files behind the line with the players at the back. */
export function lineUp(course: Course, players: number, crafts: readonly Craft[]): Ship[] {
  const firstRivalTeam = TEAMS.length - RIVALS;
  return range(0, players + RIVALS).map((index) => {
    const isPlayer = index < players;
    const slot = isPlayer ? RIVALS + index : index - players;
    return new Ship(
      index,
      isPlayer ? index : firstRivalTeam + slot,
      (isPlayer && crafts[index]) || CRAFTS[0],
      course,
      {
        along: -GRID.front - slot * GRID.spacing,
        across: slot % 2 ? GRID.across : -GRID.across,
        above: course.mode === 'surface' ? HOVER_HEIGHT : 0,
      },
    );
  });
}
