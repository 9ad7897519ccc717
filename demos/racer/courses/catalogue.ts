import { canyon } from './canyon.js';
import { city } from './city.js';
import type { Course, CourseId } from './course.js';
import { orbit } from './orbit.js';

interface CourseEntry {
  id: CourseId;
  name: string;
  blurb: string;
  build(): Course;
}

export const COURSES: readonly CourseEntry[] = [
  { id: 'canyon', name: 'Ember Canyon', blurb: 'Long sweeps and a jump, under a low sun.', build: canyon },
  { id: 'city', name: 'Neon Harbour', blurb: 'Tight corners in the rain, at night.', build: city },
  { id: 'orbit', name: 'Halo Station', blurb: 'Free flight through the rocks, with guns.', build: orbit },
];
