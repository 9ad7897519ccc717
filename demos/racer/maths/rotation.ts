import type { ReadonlyQuat } from 'gl-matrix';
import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { Vec3 } from './vector.js';

export type Quat = ReadonlyQuat;

export const UNTURNED: Quat = [0, 0, 0, 1];

/** Turns -Z to `forward`, and +Y as near to `up` as that allows. `quat.setAxes` would round to 32 bits. */
export function facing(forward: Vec3, up: Vec3): Quat {
  const z = vec3.normalize([], vec3.negate([], forward));
  const x = vec3.normalize([], vec3.cross([], up, z));
  const y = vec3.cross([], z, x);
  const rotation = quat.fromMat3([0, 0, 0, 1], [x[0], x[1], x[2], y[0], y[1], y[2], z[0], z[1], z[2]]);
  return quat.normalize(rotation, rotation);
}
