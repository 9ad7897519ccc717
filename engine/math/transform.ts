/*
 * Transforms as they lie in typed-array columns, where gl-matrix cannot reach them without a copy.
 *
 *   local:   position xyz, rotation xyzw, scale xyz
 *   affine:  X axis xyz, Y axis xyz, Z axis xyz, translation xyz
 */
import * as mat3 from 'gl-matrix/esm/mat3.js';
import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';

export const LOCAL_SIZE = 10;
export const ROTATION = 3;
export const SCALE = 7;
export const AFFINE_SIZE = 12;
export const TRANSLATION = 9;

export function composeAffine(out: Float64Array, at: number, local: Float64Array, from: number): void {
  const x = local[from + ROTATION];
  const y = local[from + ROTATION + 1];
  const z = local[from + ROTATION + 2];
  const w = local[from + ROTATION + 3];
  const scaleX = local[from + SCALE];
  const scaleY = local[from + SCALE + 1];
  const scaleZ = local[from + SCALE + 2];
  out[at] = scaleX * (1 - 2 * (y * y + z * z));
  out[at + 1] = scaleX * 2 * (x * y + w * z);
  out[at + 2] = scaleX * 2 * (x * z - w * y);
  out[at + 3] = scaleY * 2 * (x * y - w * z);
  out[at + 4] = scaleY * (1 - 2 * (x * x + z * z));
  out[at + 5] = scaleY * 2 * (y * z + w * x);
  out[at + 6] = scaleZ * 2 * (x * z + w * y);
  out[at + 7] = scaleZ * 2 * (y * z - w * x);
  out[at + 8] = scaleZ * (1 - 2 * (x * x + y * y));
  out[at + 9] = local[from];
  out[at + 10] = local[from + 1];
  out[at + 11] = local[from + 2];
}

/** Replaces the affine in `out` by `parent` times itself. */
export function premultiplyAffine(out: Float64Array, at: number, parent: Float64Array, from: number): void {
  for (let column = at; column < at + AFFINE_SIZE; column += 3) {
    const x = out[column];
    const y = out[column + 1];
    const z = out[column + 2];
    out[column] = parent[from] * x + parent[from + 3] * y + parent[from + 6] * z;
    out[column + 1] = parent[from + 1] * x + parent[from + 4] * y + parent[from + 7] * z;
    out[column + 2] = parent[from + 2] * x + parent[from + 5] * y + parent[from + 8] * z;
  }
  out[at + 9] += parent[from + 9];
  out[at + 10] += parent[from + 10];
  out[at + 11] += parent[from + 11];
}

/** Negative where the affine mirrors. */
export function affineDeterminant(m: Float64Array, at: number): number {
  return (
    m[at] * (m[at + 4] * m[at + 8] - m[at + 5] * m[at + 7]) +
    m[at + 1] * (m[at + 5] * m[at + 6] - m[at + 3] * m[at + 8]) +
    m[at + 2] * (m[at + 3] * m[at + 7] - m[at + 4] * m[at + 6])
  );
}

/**
 * Moves the sphere at `at` in `spheres` through an affine. The longest axis would fall short under shear, so the
 * radius grows by Gershgorin's bound on the eigenvalues of MᵀM, which is exact where there is none.
 */
export function transformSphere(spheres: Float64Array, at: number, affine: Float64Array, from: number): void {
  const ax = affine[from];
  const ay = affine[from + 1];
  const az = affine[from + 2];
  const bx = affine[from + 3];
  const by = affine[from + 4];
  const bz = affine[from + 5];
  const cx = affine[from + 6];
  const cy = affine[from + 7];
  const cz = affine[from + 8];
  const x = spheres[at];
  const y = spheres[at + 1];
  const z = spheres[at + 2];
  spheres[at] = ax * x + bx * y + cx * z + affine[from + 9];
  spheres[at + 1] = ay * x + by * y + cy * z + affine[from + 10];
  spheres[at + 2] = az * x + bz * y + cz * z + affine[from + 11];

  const ab = Math.abs(ax * bx + ay * by + az * bz);
  const ac = Math.abs(ax * cx + ay * cy + az * cz);
  const bc = Math.abs(bx * cx + by * cy + bz * cz);
  const alongA = ax * ax + ay * ay + az * az + ab + ac;
  const alongB = bx * bx + by * by + bz * bz + ab + bc;
  const alongC = cx * cx + cy * cy + cz * cz + ac + bc;
  spheres[at + 3] *= Math.sqrt(Math.max(alongA, alongB, alongC));
}

const inverse = /* @__PURE__ */ new Float64Array(9);

/** Takes `direction` from outside the affine into its space. A flattened affine leaves it as it is. */
export function untransformDirection(direction: Float64Array, affine: Float64Array): void {
  if (mat3.invert(inverse, affine)) vec3.transformMat3(direction, direction, inverse);
}

const right = /* @__PURE__ */ new Float64Array(3);
const trueUp = /* @__PURE__ */ new Float64Array(3);
const back = /* @__PURE__ */ new Float64Array(3);
const basis = /* @__PURE__ */ new Float64Array(9);

/**
 * Writes unit right, up and back axes (a 3 x 3 matrix) that aim -Z along `forward`.
 * Looking along `up` is allowed: the result is then that of pitching there from the -Z view.
 */
export function aimBasis(out: Float64Array, forward: Float64Array, up: Float64Array): Float64Array {
  vec3.normalize(back, vec3.negate(back, forward));
  if (vec3.squaredLength(back) === 0) back[2] = 1;
  vec3.cross(right, vec3.normalize(trueUp, up), back);
  if (vec3.squaredLength(right) < 1e-18) {
    if (Math.abs(back[0]) < 0.9) vec3.set(right, 1, 0, 0);
    else vec3.set(right, 0, 0, -back[0]);
  }
  vec3.normalize(trueUp, vec3.cross(trueUp, back, right));
  out.set(vec3.cross(right, trueUp, back), 0);
  out.set(trueUp, 3);
  out.set(back, 6);
  return out;
}

/** The quaternion of {@link aimBasis}. */
export function aimRotation(out: Float64Array, forward: Float64Array, up: Float64Array): Float64Array {
  quat.fromMat3(out, aimBasis(basis, forward, up));
  return out;
}
