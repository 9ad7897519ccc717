// What stands out from the hub. Each is built along +X.
import * as quat from 'gl-matrix/esm/quat.js';
import { UNTURNED } from '../../maths/rotation.js';
import { range } from '../../maths/scalar.js';
import { RIGHT, UP } from '../../maths/vector.js';
import type { Plating } from './plating.js';
import { skin, SKIN } from './skins.js';

const { amber, cabin, cream, cyan, dark, ember, girder, navy, orange, slate, solar, steel } = SKIN;
const CARGO = [orange, skin('hull', '#1f8ca3'), cream, skin('hull', '#ffa51f'), slate];

export function solarWing(plating: Plating): void {
  plating.truss([54, 0, 0], [620, 0, 0], 10, steel, girder);
  for (const x of range(150, 620, 76)) {
    plating.at([x, 0, 0], quat.setAxisAngle([], RIGHT, -Math.PI / 2 + 0.16), () => {
      plating.block([0, 0, 0], [16, 26, 20], cream, orange, 3);
      for (const side of [-1, 1]) {
        plating.block([0, 78 * side, 0], [3, 134, 3], steel);
        plating.block([-16.5, 80 * side, 0], [30, 120, 1], solar);
        plating.block([16.5, 80 * side, 0], [30, 120, 1], solar);
        plating.block([0, 141 * side, 0], [64, 2.5, 2.5], girder);
      }
    });
  }
}

/** A mast with fins that glow with the station's waste heat, and a dish at its tip. */
export function radiators(plating: Plating): void {
  plating.truss([54, 0, 0], [270, 0, 0], 8, steel, dark);
  for (const x of range(110, 250, 34)) {
    const span = 150 - 0.36 * x;
    plating.block([x, 0, -span / 2 - 4], [26, 2.5, span], cream);
    for (const offset of [-7, 0, 7])
      plating.block([x + offset, 0, -span / 2 - 4], [1.6, 3, span - 10], ember);
  }
  plating.between([270, 0, 0], [300, 10, -24], () => {
    // prettier-ignore
    plating.revolve(12, [
      [0, -8, navy], [9, -4, navy], [9, 6, slate], [28, 12, slate], [44, 24, orange], [42, 26, cream], [26, 16, cream], [0, 11],
    ]);
    plating.around(3, () => plating.strut([36, 0, 22], [0, 0, 52], 0.9, steel));
    plating.block([0, 0, 53], [4, 4, 5], dark, amber, 1);
  });
}

/** An arm with a freighter at its end. */
export function dock(plating: Plating): void {
  plating.truss([58, 0, 0], [160, 0, 0], 8, girder, steel);
  plating.block([162, 0, 0], [22, 24, 28], cream, cabin, 3);
  plating.at([194, 0, 40], UNTURNED, () => {
    // prettier-ignore
    plating.revolve(6, [
      [0, -68, cyan], [9, -68, dark], [14, -74, navy], [17, -58, cream], [22, -52, orange], [22, -44, cream], [22, -32, navy],
      [6, -26, slate], [6, 62, navy], [19, 68, cream], [19, 80, orange], [19, 85, cabin], [16, 94, cream], [7, 114, navy], [0, 116],
    ]);
    for (const row of range(0, 3)) {
      plating.around(3, (column) => {
        plating.at([12, 0, -10 + 28 * row], quat.setAxisAngle([], UP, Math.PI / 2), () => {
          plating.block([0, 0, 2], [25, 19, 14], CARGO[(2 * row + column) % CARGO.length], undefined, 1.5);
        });
      });
    }
  });
}

/** An open slip along Z, which the way home runs through. */
export function shipyard(plating: Plating): void {
  for (const z of [0, 60, 120, 180]) {
    // prettier-ignore
    plating.revolve(6, [
      [50, z - 4, cream], [62, z - 3, navy], [62, z + 3, cream], [50, z + 4, orange], [48, z + 1, amber], [48, z - 1, orange], [50, z - 4],
    ]);
    plating.around(6, () => plating.block([58, 0, z], [15, 12, 13], navy, slate, 1.5), 0.5);
  }
  plating.around(3, () => plating.truss([60, 0, 0], [60, 0, 180], 7, girder, steel), 0.25);
  plating.truss([-52, -10, 0], [-168, -38, 0], 8, girder, steel);
}
