import type { Course } from '../courses/course.js';
import type { Obstacles } from './obstacles.js';
import type { Ship } from './ship.js';
import type { RaceEvent } from './state.js';

/** What the rules of a race see of it during a step. */
export interface World {
  readonly course: Course;
  readonly obstacles: Obstacles;
  readonly players: number;
  readonly ships: readonly Ship[];
  /** At the end of the step. */
  time: number;
  events: RaceEvent[];
}
