import * as quat from 'gl-matrix/esm/quat.js';
import { UP, ZERO } from '../../maths/vector.js';
import { AXIS, TURN, type Plating } from './plating.js';
import { skin, SKIN } from './skins.js';

const { amber, cabin, cream, cyan, dark, girder, glass, lawn, navy, orange, slate, steel, white } = SKIN;
const VENT = skin('trim', '#66738f');
const HATCH = skin('trim', '#e9e2d4');

export const SPOKES = 6;
const BAYS = 6;

/** A spoke along +X, and the ring for half the way to each of its neighbours. */
export function ringSector(plating: Plating): void {
  rim(plating);
  junction(plating);
  spoke(plating);
}

function rim(plating: Plating): void {
  const arc = TURN / SPOKES;
  // prettier-ignore
  plating.revolve(BAYS, [
    [338, -18, cream], [330, -22, cyan], [331.5, -26, cream], [340, -36, cabin], [355, -36, cream],
    [366, -36, orange], [372, -33, cream], [382, -18, navy], [382, 18, cream], [372, 33, orange], [366, 36, cream],
    [355, 36, cabin], [340, 36, cream], [331.5, 26, cyan], [330, 22, cream], [338, 18, lawn], [338, 2, white],
    [338, 1, lawn], [338, -18],
  ], arc);
  // prettier-ignore
  plating.revolve(BAYS, [[330, 22, glass], [320, 9, glass], [320, -9, glass], [330, -22]], arc);

  for (const bay of [-3, -2, -1, 1, 2]) {
    plating.at(ZERO, quat.setAxisAngle([], AXIS, (arc * bay) / BAYS), () => {
      plating.strut([330, 0, 22], [320, 0, 9], 1.6, steel);
      plating.strut([320, 0, 9], [320, 0, -9], 1.6, steel);
      plating.strut([320, 0, -9], [330, 0, -22], 1.6, steel);
      plating.block([356, 0, 0], [38, 5, 78], slate);
    });
    plating.at(ZERO, quat.setAxisAngle([], AXIS, (arc * (bay + 0.5)) / BAYS), () => {
      plating.at([380, 0, 0], quat.setAxisAngle([], UP, Math.PI / 2), () => {
        plating.block([0, -13, 3], [24, 16, 6], VENT, HATCH, 2);
        plating.block([0, 12, 2], [14, 22, 4], VENT, VENT, 1.5);
      });
    });
  }
}

/** Where a spoke meets the ring: a block with a lit hangar on each face. */
function junction(plating: Plating): void {
  for (const angle of [0, Math.PI]) {
    plating.at([354, 0, 0], quat.setAxisAngle([], [1, 0, 0], angle), () => {
      plating.block([0, 0, 19], [80, 58, 38], cream);
      plating.block([0, 0, 44], [80, 58, 12], cream, navy, 8);
      plating.block([20, 0, 51], [14, 38, 3], orange, orange, 1.5);
      plating.block([-9, 0, 51], [34, 34, 4], slate, cabin, 2);
      plating.block([-29, 0, 50.5], [2, 32, 1], amber);
    });
  }
  plating.between([394, 0, 0], [450, 0, 0], (length) => {
    // prettier-ignore
    plating.revolve(6, [[20, 0, navy], [14, 9, cabin], [14, 14, cream], [6, 20, steel], [1.5, 23, steel], [0, length]]);
  });
}

function spoke(plating: Plating): void {
  plating.between([86, 0, 0], [316, 0, 0], (length) => {
    // prettier-ignore
    plating.revolve(6, [
      [24, 0, cream], [20, 26, orange], [20, 32, navy], [10, 42, cream], [10, 100, navy], [16, 106, cabin],
      [16, 126, orange], [16, 131, navy], [10, 137, cream], [10, length - 34, navy], [20, length - 18, cream], [20, length],
    ]);
  });
  for (const side of [-1, 1]) {
    plating.strut([92, 0, 42 * side], [316, 0, 24 * side], 2.2, girder, 4);
    plating.strut([130, 0, 10.2 * side], [184, 0, 10.2 * side], 0.9, cyan);
    plating.strut([226, 0, 10.2 * side], [280, 0, 10.2 * side], 0.9, cyan);
    for (const x of [128, 204, 280]) {
      plating.strut([x, 0, 8 * side], [x - 30, 0, (42 - (x - 122) * 0.08) * side], 1.3, dark);
      plating.strut([x, 0, 8 * side], [x + 30, 0, (42 - (x - 62) * 0.08) * side], 1.3, dark);
    }
  }
}
