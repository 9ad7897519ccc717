import { lerp, range } from '../../maths/scalar.js';
import type { Vec3 } from '../../maths/vector.js';
import { Path } from '../path.js';

/** Nothing solid comes within so many metres of the path. */
export const CORRIDOR = 20;

/** The station's axis is Z. The way home runs beside it, at this x and y. */
export const HOME_LANE = [225, 50] as const;

/** Gates that belong at a place, each with the number of stretches that lead to it from the one before. */
const LANDMARKS: readonly (readonly [Vec3, number])[] = [
  [[0, 0, 185], 1],
  [[0, 0, -185], 1],
  [[...HOME_LANE, -40], 8],
  [[...HOME_LANE, 310], 1],
];
const LAST_STRETCHES = 5;

export function route(): { path: Path; checkpoints: number[] } {
  const [x, y] = HOME_LANE;
  // prettier-ignore
  const path = new Path([
    [-100, -28, 480], [-50, -14, 385], [0, 0, 290], [0, 0, 130], [0, 0, -130], [0, 0, -300],
    [-110, 30, -470], [-330, 110, -610], [-400, 110, -880], [-220, 10, -1080], [10, -90, -1040],
    [230, -90, -1130], [470, -20, -1040], [540, 90, -780], [400, 120, -560], [x, y, -380],
    [x, y, -170], [x, y, 100], [x, y, 330], [x, y, 480], [285, -20, 680], [230, -110, 890],
    [20, -100, 1010], [-195, -80, 930], [-240, -67.2, 746], [-180, -50.4, 632], [-140, -39.2, 556],
  ], { banking: 100 });

  const checkpoints: number[] = [];
  const extendTo = (along: number, stretches: number): void => {
    const from = checkpoints.at(-1) ?? 0;
    checkpoints.push(...range(1, stretches).map((i) => lerp(from, along, i / stretches)), along);
  };
  for (const [place, stretches] of LANDMARKS) extendTo(path.nearest(place), stretches);
  extendTo(path.length, LAST_STRETCHES);
  return { path, checkpoints };
}
