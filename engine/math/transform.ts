// Transforms as they lie in typed-array columns, where gl-matrix cannot reach them without a copy.
import * as mat3 from 'gl-matrix/esm/mat3.js';
import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';
import { Affine, Local } from './transform.enums.js';

export const NO_PARENT = -1;

/**
 * Writes the world matrix of a local transform, given its parent's at `parent` in `out`, which it may
 * overwrite. Also transforms the bounding sphere at `sphereAt`. It runs for every node that moves, so it does
 * both while the numbers are in registers.
 */
export function composeAffine(
  out: Float64Array,
  at: number,
  local: Float64Array,
  from: number,
  parent: number,
  spheres: Float64Array | null,
  sphereAt: number,
): void {
  const x = local[from + Local.Rotation];
  const y = local[from + Local.Rotation + 1];
  const z = local[from + Local.Rotation + 2];
  const w = local[from + Local.Rotation + 3];
  const scaleA = local[from + Local.Scale];
  const scaleB = local[from + Local.Scale + 1];
  const scaleC = local[from + Local.Scale + 2];
  // The three axes are a, b and c, and the translation t.
  const ax = scaleA * (1 - 2 * (y * y + z * z));
  const ay = scaleA * 2 * (x * y + w * z);
  const az = scaleA * 2 * (x * z - w * y);
  const bx = scaleB * 2 * (x * y - w * z);
  const by = scaleB * (1 - 2 * (x * x + z * z));
  const bz = scaleB * 2 * (y * z + w * x);
  const cx = scaleC * 2 * (x * z + w * y);
  const cy = scaleC * 2 * (y * z - w * x);
  const cz = scaleC * (1 - 2 * (x * x + y * y));
  const tx = local[from];
  const ty = local[from + 1];
  const tz = local[from + 2];
  if (parent !== NO_PARENT) {
    for (let row = 0; row < 3; row++) {
      const ofX = out[parent + row];
      const ofY = out[parent + 3 + row];
      const ofZ = out[parent + 6 + row];
      out[at + row] = ofX * ax + ofY * ay + ofZ * az;
      out[at + 3 + row] = ofX * bx + ofY * by + ofZ * bz;
      out[at + 6 + row] = ofX * cx + ofY * cy + ofZ * cz;
      out[at + 9 + row] = ofX * tx + ofY * ty + ofZ * tz + out[parent + 9 + row];
    }
    if (spheres) transformSphere(spheres, sphereAt, out, at);
    return;
  }

  out[at] = ax;
  out[at + 1] = ay;
  out[at + 2] = az;
  out[at + 3] = bx;
  out[at + 4] = by;
  out[at + 5] = bz;
  out[at + 6] = cx;
  out[at + 7] = cy;
  out[at + 8] = cz;
  out[at + 9] = tx;
  out[at + 10] = ty;
  out[at + 11] = tz;
  if (!spheres) return;
  const centerX = spheres[sphereAt];
  const centerY = spheres[sphereAt + 1];
  const centerZ = spheres[sphereAt + 2];
  spheres[sphereAt] = ax * centerX + bx * centerY + cx * centerZ + tx;
  spheres[sphereAt + 1] = ay * centerX + by * centerY + cy * centerZ + ty;
  spheres[sphereAt + 2] = az * centerX + bz * centerY + cz * centerZ + tz;
  spheres[sphereAt + 3] *= Math.max(Math.abs(scaleA), Math.abs(scaleB), Math.abs(scaleC));
}

/**
 * Transforms the sphere at `at` in `spheres`. Under shear, scaling the radius by the longest axis is not
 * enough, so it uses Gershgorin's bound on the eigenvalues of MᵀM. That bound is exact without shear.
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

/** Writes `a` times the affine at `from` in `b`. `out` may be `b` but not `a`. */
export function multiplyAffines(out: Float64Array, a: Float64Array, b: Float64Array, from: number): void {
  for (let column = 0; column < Affine.Size; column += 3) {
    const x = b[from + column];
    const y = b[from + column + 1];
    const z = b[from + column + 2];
    const w = column === Affine.Translation ? 1 : 0;
    out[column] = a[0] * x + a[3] * y + a[6] * z + a[9] * w;
    out[column + 1] = a[1] * x + a[4] * y + a[7] * z + a[10] * w;
    out[column + 2] = a[2] * x + a[5] * y + a[8] * z + a[11] * w;
  }
}

/** In place. A singular matrix has no inverse, and becomes all zeros. */
export function invertAffine(affine: Float64Array): void {
  if (!mat3.invert(affine, affine)) affine.fill(0);
  const x = affine[Affine.Translation];
  const y = affine[Affine.Translation + 1];
  const z = affine[Affine.Translation + 2];
  for (let row = 0; row < 3; row++) {
    affine[Affine.Translation + row] = -(affine[row] * x + affine[3 + row] * y + affine[6 + row] * z);
  }
}

const inverse = /* @__PURE__ */ new Float64Array(9);

/** Transforms `direction` by the inverse of the affine. A singular affine leaves it unchanged. */
export function untransformDirection(direction: Float64Array, affine: Float64Array): void {
  if (mat3.invert(inverse, affine)) vec3.transformMat3(direction, direction, inverse);
}

const right = /* @__PURE__ */ new Float64Array(3);
const trueUp = /* @__PURE__ */ new Float64Array(3);
const back = /* @__PURE__ */ new Float64Array(3);
const basis = /* @__PURE__ */ new Float64Array(9);

/**
 * Writes unit right, up and back axes (a 3 x 3 matrix) that aim -Z along `forward`. `forward` may be parallel
 * to `up`: the result is then as if pitched straight up or down from looking along -Z.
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
