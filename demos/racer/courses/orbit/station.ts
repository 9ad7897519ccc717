import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { range } from '../../maths/scalar.js';
import { ZERO, type Vec3 } from '../../maths/vector.js';
import type { StationPart } from '../course.js';
import { hub } from './hub.js';
import { dock, radiators, shipyard, solarWing } from './outworks.js';
import { AXIS, plated, TURN, type Plating } from './plating.js';
import { ringSector, SPOKES } from './ring.js';
import { HOME_LANE } from './route.js';

interface Module {
  build(plating: Plating): void;
  position: Vec3;
  /** A copy stands at each of these turns about the station's axis. */
  turns: readonly number[];
  /** Where its warning lights are. */
  beacons: readonly Vec3[];
}

// prettier-ignore
const MODULES: readonly Module[] = [
  { build: hub, position: ZERO, turns: [0], beacons: [] },
  { build: ringSector, position: ZERO, turns: range(0.5, SPOKES).map((i) => i / SPOKES), beacons: [[450, 0, 0]] },
  { build: solarWing, position: [0, 0, -140], turns: [0, 0.5], beacons: [[622, 0, 0]] },
  { build: radiators, position: [0, 0, -108], turns: [0.25, 0.75], beacons: [[316, 15, -37]] },
  { build: dock, position: [0, 0, 108], turns: [1 / 3, 1 / 2, 5 / 6], beacons: [[194, 0, 158]] },
  { build: shipyard, position: [...HOME_LANE, 100], turns: [0], beacons: [[0, 68, 0], [0, 68, 180]] },
];

export function stationParts(): StationPart[] {
  return MODULES.flatMap(({ build, position, turns }) =>
    plated(build).flatMap(([finish, geometry]) =>
      turns.map((turn) => ({
        finish,
        geometry,
        position,
        rotation: quat.setAxisAngle([], AXIS, TURN * turn),
        scale: 1,
      })),
    ),
  );
}

export function beaconPlaces(): Vec3[] {
  return MODULES.flatMap(({ position, turns, beacons }) =>
    turns.flatMap((turn) =>
      beacons.map((at) =>
        vec3.add([], position, vec3.transformQuat([], at, quat.setAxisAngle([], AXIS, TURN * turn))),
      ),
    ),
  );
}

/** Whether a ball comes near the station, going by a few simple shapes that hold all of it. */
export function isNearStation([x, y, z]: Vec3, radius: number): boolean {
  const fromAxis = Math.sqrt(x * x + y * y) - radius;
  const isNearWings = Math.abs(x) < 640 + radius && Math.abs(y) < 50 + radius;
  return (fromAxis < 460 && Math.abs(z) < 300 + radius) || (isNearWings && Math.abs(z + 140) < 170 + radius);
}
