import { range } from '../maths/scalar.js';
import type { SpaceCourse } from './course.js';
import { Path } from './path.js';

export function orbit(): SpaceCourse {
  // prettier-ignore
  const path = new Path([
    [0, 0, 0], [0, 0, -300], [0, 0, -600], [-200, 120, -1000], [300, 220, -1300], [800, 60, -1000],
    [700, -140, -500], [1000, -60, 0], [700, 120, 600], [200, 40, 800], [0, 0, 600], [0, 0, 300],
  ], { banking: 100 });
  const checkpoints = range(1, 15).map((i) => (path.length * i) / 14);
  return { id: 'orbit', mode: 'space', path, checkpoints, gateRadius: 30, rocks: [], station: [] };
}
