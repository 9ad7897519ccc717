import type { SurfaceCourse } from './course.js';
import { surfaceCourse } from './surface-course.js';

/** Long sweeps, a climb to a jump, a dive through the rock, and one hairpin. */
export function canyon(): SurfaceCourse {
  return surfaceCourse({
    id: 'canyon',
    // prettier-ignore
    controls: [
      [0, 12, 0], [0, 12, -150], [0, 14, -300], [-60, 24, -470], [40, 40, -640], [230, 52, -660], [380, 52, -600],
      [520, 50, -545], [660, 48, -490], [830, 36, -420], [860, 18, -220], [700, 10, -110], [540, 10, -190],
      [380, 16, -260], [270, 26, -140], [370, 34, 20], [520, 22, 130], [500, 12, 330], [310, 26, 360],
      [170, 18, 430], [0, 12, 340], [0, 12, 150],
    ],
    boostPads: [[230, -8], [880, 8], [1560, 8], [2380, -8], [2920, 0], [3400, -8]], // prettier-ignore
    tunnel: { from: 1750, to: 2090 },
    jumpAt: 1040,
  });
}
