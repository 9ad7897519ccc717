import * as quat from 'gl-matrix/esm/quat.js';
import { UNTURNED } from '../../maths/rotation.js';
import { range } from '../../maths/scalar.js';
import { UP, ZERO } from '../../maths/vector.js';
import { TURN, type Plating } from './plating.js';
import { SKIN } from './skins.js';

const { amber, cabin, cream, cyan, dark, glass, navy, orange, slate, steel, white } = SKIN;
const SIDES = 12;

/** The docking tunnel runs this far each way along Z. */
const HUB_REACH = 160;

/** The hub is the same at both ends. */
export function hub(plating: Plating): void {
  for (const angle of [0, Math.PI]) {
    plating.at(ZERO, quat.setAxisAngle([], UP, angle), () => {
      shell(plating);
      tunnel(plating);
    });
  }
}

function shell(plating: Plating): void {
  // prettier-ignore
  plating.revolve(SIDES, [
    [92, 0, navy], [92, 18, cream], [100, 22, cream], [100, 36, orange], [100, 42, cream], [90, 54, cabin],
    [76, 60, cream], [62, 74, cabin], [62, 94, slate], [56, 98, navy], [56, 118, cream], [74, 132, orange],
    [74, 140, cream], [74, 150, cream], [64, HUB_REACH, navy], [55, HUB_REACH, cyan], [53.5, 159, slate], [44, 146],
  ]);
  plating.around(6, () => {
    // Jaws around the mouth, and a tank behind each.
    plating.block([69, 0, 158], [17, 20, 40], cream, orange, 4);
    plating.block([69, 0, 178], [3, 7, 1], white);
    // prettier-ignore
    plating.at([68, 0, 92], UNTURNED, () => plating.revolve(6, [
      [0, 0, steel], [9, 5, cream], [9, 22, orange], [9, 27, steel], [0, 33],
    ]));
  }, 0.5); // prettier-ignore
}

function tunnel(plating: Plating): void {
  for (const z of range(0, 146, 36.5)) {
    // prettier-ignore
    plating.revolve(SIDES, [
      [44, z + 36.5, orange], [39, z + 34.5, navy], [39, z + 32, cyan], [39.6, z + 31, dark], [44, z + 29],
    ]);
    plating.around(SIDES, (side) => {
      // prettier-ignore
      plating.revolve(1, [[44, z + 29, side % 3 === 0 ? cabin : side % 3 === 1 ? cream : slate], [44, z]], TURN / SIDES);
    });
    plating.around(4, () => {
      plating.at([42.5, 0, z + 14.5], quat.setAxisAngle([], UP, -Math.PI / 2), () => {
        plating.block([0, 10.5, 0.5], [22, 1, 1.5], dark, amber);
        plating.block([0, -10.5, 0.5], [22, 1, 1.5], dark, amber);
      });
    });
  }
  // Control rooms look into the tunnel.
  plating.around(4, () => {
    plating.at([42.5, 0, 87], quat.setAxisAngle([], UP, -Math.PI / 2), () => {
      plating.block([0, 0, 1], [20, 15, 2], cream, white, 2);
      plating.block([0, 0, 4.5], [18, 13, 5], glass, glass, 3);
    });
  });
}
