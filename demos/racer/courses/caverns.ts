import type { Stretch, SurfaceCourse } from './course.js';
import { surfaceCourse } from './surface-course.js';

/** The road is covered from the mouth of the cave to the far door of the hall, which is straight and level. */
export const CAVE: Stretch = { from: 330, to: 1530 };
export const HALL: Stretch = { from: 1530, to: 1860 };

/** Winding caves, a long hall, and a jump on the way back over the water. */
export function caverns(): SurfaceCourse {
  return surfaceCourse({
    id: 'caverns',
    // prettier-ignore
    controls: [
      [0, 12, 0], [0, 12, -150], [0, 13, -300], [50, 17, -470], [210, 24, -580], [390, 30, -560], [470, 32, -410],
      [600, 28, -320], [750, 24, -370], [860, 20, -280], [860, 18, -130], [860, 18, 10], [860, 18, 150],
      [860, 18, 290], [810, 18, 440], [660, 18, 480], [510, 17, 480], [360, 16, 480], [210, 14, 540],
      [40, 13, 480], [0, 12, 310], [0, 12, 150],
    ],
    boostPads: [[240, 8], [900, -8], [1620, 0], [2240, 8], [2650, -8], [3150, 8]], // prettier-ignore
    tunnel: { from: CAVE.from, to: HALL.to },
    jumpAt: 2350,
  });
}
