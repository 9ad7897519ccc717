import type { SurfaceCourse } from './course.js';
import { surfaceCourse } from './surface-course.js';

/** Straights between tight corners, in a figure of eight that crosses over itself. */
export function city(): SurfaceCourse {
  return surfaceCourse({
    id: 'city',
    // prettier-ignore
    controls: [
      [0, 20, 0], [0, 20, -140], [0, 20, -280], [0, 22, -440], [-150, 28, -520], [-310, 36, -470],
      [-340, 46, -300], [-220, 54, -200], [-70, 56, -190], [80, 56, -190], [230, 54, -190], [380, 52, -190],
      [540, 46, -190], [620, 34, -40], [520, 22, 90], [380, 14, 110], [330, 12, 240], [420, 14, 380],
      [310, 22, 510], [150, 28, 460], [0, 24, 430], [0, 20, 280], [0, 20, 140],
    ],
    boostPads: [[260, 8], [1060, -8], [1330, 0], [2020, -8], [2700, 8], [3150, -8]], // prettier-ignore
    tunnel: { from: 2080, to: 2420 },
    jumpAt: 1440,
  });
}
