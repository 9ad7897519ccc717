import { lathe } from '../../../common/facets.js';
import { Kit } from '../../../common/kit.js';
import { CREAM, ORANGE } from '../../../common/palette.js';
import type { Vec3 } from '../../maths/vector.js';

const MAST = lathe(6, [[1.8, -6], [0.8, 44]]); // prettier-ignore
const BLADE = lathe(4, [[0.5, 0], [1.7, 5], [0.2, 26]]); // prettier-ignore

/** A wind turbine. */
export class Turbine extends Kit {
  readonly #rotor = this.add(new Kit({ position: [0, 44, 3] }));

  constructor(position: Vec3) {
    super({ position });
    this.part(MAST, [0, 0, 0], CREAM);
    this.block([2.6, 2.6, 7], [0, 42.7, 0], ORANGE);
    for (const third of [0, 1, 2]) {
      const angle = position[0] + (2 * Math.PI * third) / 3;
      this.#rotor.part(BLADE, [0, 0, 0], CREAM).rotate([0, 0, 1], angle).setScale([1, 1, 0.3]);
    }
    this.rotate([0, 1, 0], -0.8);
  }

  turn(seconds: number): void {
    this.#rotor.rotate([0, 0, 1], 0.7 * seconds);
  }
}
