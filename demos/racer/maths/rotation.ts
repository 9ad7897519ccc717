import { add, cross, moved, scale, unit, type Vec3 } from './vector.js';

export type Quat = readonly [number, number, number, number];

export const UNTURNED: Quat = [0, 0, 0, 1];

/** Anticlockwise about a unit axis. */
export function turnAbout(axis: Vec3, angle: number): Quat {
  return [...scale(axis, Math.sin(angle / 2)), Math.cos(angle / 2)];
}

/** `b`, then `a`. So `b` is about the axes that `a` gives. */
export function multiply([ax, ay, az, aw]: Quat, [bx, by, bz, bw]: Quat): Quat {
  return normalised([
    aw * bx + ax * bw + ay * bz - az * by,
    aw * by - ax * bz + ay * bw + az * bx,
    aw * bz + ax * by - ay * bx + az * bw,
    aw * bw - ax * bx - ay * by - az * bz,
  ]);
}

export function inverse([x, y, z, w]: Quat): Quat {
  return [-x, -y, -z, w];
}

export function rotated(v: Vec3, [x, y, z, w]: Quat): Vec3 {
  const twice = scale(cross([x, y, z], v), 2);
  return add(moved(v, twice, w), cross([x, y, z], twice));
}

/** Between two rotations, the short way round. */
export function mixRotations(a: Quat, b: Quat, share: number): Quat {
  const agreement = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
  const ofB = agreement < 0 ? -share : share;
  const at = (i: number): number => a[i] * (1 - share) + b[i] * ofB;
  return normalised([at(0), at(1), at(2), at(3)]);
}

/** Turns -Z to `forward`, and +Y as near to `up` as that allows. */
export function facing(forward: Vec3, up: Vec3): Quat {
  const z = scale(unit(forward), -1);
  const x = unit(cross(up, z));
  const y = cross(z, x);
  // Each row is the quaternion times one of its own components. The longest is the most precise.
  const rows: Quat[] = [
    [1 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]],
    [x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
    [x[2] + z[0], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]],
    [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]],
  ];
  let best = 0;
  for (let i = 1; i < 4; i++) if (rows[i][i] > rows[best][best]) best = i;
  return normalised(rows[best]);
}

export function normalised([x, y, z, w]: Quat): Quat {
  const size = Math.sqrt(x * x + y * y + z * z + w * w);
  return [x / size, y / size, z / size, w / size];
}
