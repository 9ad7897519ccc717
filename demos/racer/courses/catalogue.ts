import { canyon } from './canyon.js';
import { caverns } from './caverns.js';
import { city } from './city.js';
import type { Course, CourseId } from './course.js';
import { orbit } from './orbit.js';

interface CourseEntry {
  id: CourseId;
  name: string;
  blurb: string;
  /** The race times for gold, silver and bronze. They are about those of the best rival at each difficulty. */
  medals: readonly number[];
  build(): Course;
}

export const COURSES: readonly CourseEntry[] = [
  {
    id: 'canyon',
    name: 'Ember Canyon',
    blurb: 'Long sweeps and a jump, under a low sun.',
    medals: [86, 94, 110],
    build: canyon,
  },
  {
    id: 'city',
    name: 'Neon Harbour',
    blurb: 'Tight corners in the rain, at night.',
    medals: [80, 89, 105],
    build: city,
  },
  {
    id: 'orbit',
    name: 'Halo Station',
    blurb: 'Free flight through the rocks, with guns.',
    medals: [120, 130, 150],
    build: orbit,
  },
  {
    id: 'caverns',
    name: 'Lantern Deep',
    blurb: 'Caves, a great hall, and the sea at dusk.',
    medals: [80, 91, 104],
    build: caverns,
  },
];

export const MEDALS = ['gold', 'silver', 'bronze'] as const;
export type Medal = (typeof MEDALS)[number];

/** The medal that a race of so many seconds earns, and the next better one with its time. */
export function medalsFor(
  id: CourseId,
  seconds: number,
): { won?: Medal; next?: { medal: Medal; time: number } } {
  const { medals } = COURSES.find((course) => course.id === id)!;
  const missed = medals.filter((time) => seconds > time).length;
  return {
    won: MEDALS[missed],
    next: missed > 0 ? { medal: MEDALS[missed - 1], time: medals[missed - 1] } : undefined,
  };
}
