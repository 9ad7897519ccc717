import type { Course } from '../courses/course.js';
import { range } from '../maths/scalar.js';
import { HOVER_HEIGHT } from './hover.js';
import { Ship } from './ship.js';
import { RIVALS, TEAMS } from './state.js';

/** In metres. */
const GRID = { front: 10, spacing: 9, across: 5.5 };

/** The ships, players first, in two staggered files behind the line with the players at the back. */
export function lineUp(course: Course, players: number): Ship[] {
  const firstRivalTeam = TEAMS.length - RIVALS;
  return range(0, players + RIVALS).map((index) => {
    const isPlayer = index < players;
    const slot = isPlayer ? RIVALS + index : index - players;
    return new Ship(index, isPlayer ? index : firstRivalTeam + slot, course.path, {
      along: -GRID.front - slot * GRID.spacing,
      across: slot % 2 ? GRID.across : -GRID.across,
      above: course.mode === 'surface' ? HOVER_HEIGHT : 0,
    });
  });
}
