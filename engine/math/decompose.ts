import * as quat from 'gl-matrix/esm/quat.js';
import * as vec3 from 'gl-matrix/esm/vec3.js';

interface Decomposed {
  position: number[];
  rotation: number[];
  scale: number[];
  /** If true, the position, rotation and scale only approximate the matrix. */
  isSheared: boolean;
}

/**
 * Decomposes a matrix into position, rotation and scale. gl-matrix's version loses mirroring, and fails for a
 * non-uniform or zero scale.
 */
export function decompose(matrix: number[]): Decomposed {
  const axes = [0, 4, 8].map((at) => matrix.slice(at, at + 3));
  // Gram-Schmidt, from the longest axis, which is the most reliable. An axis of zero length gets an arbitrary direction.
  const [first, second, third] = [0, 1, 2].sort((a, b) => vec3.length(axes[b]) - vec3.length(axes[a]));
  const basis = [0, 1, 2].map((axis) => [0, 1, 2].map((row) => (row === axis ? 1 : 0)));
  if (vec3.length(axes[first]) > 0) {
    vec3.normalize(basis[first], axes[first]);
    const [unit] = [axes[second], basis[second], basis[third]]
      .map((candidate) => perpendicularTo(basis[first], candidate))
      .filter((candidate) => vec3.length(candidate) > 1e-6);
    vec3.normalize(basis[second], unit ?? basis[second]);
    vec3.cross(basis[third], basis[(third + 1) % 3], basis[(third + 2) % 3]);
  }

  const scale = axes.map((axis, i) => vec3.dot(axis, basis[i]));
  const isSheared = axes.some((axis, i) => vec3.length(perpendicularTo(basis[i], axis)) > 1e-3);
  const rotation = [0, 0, 0, 1];
  quat.fromMat3(rotation, basis.flat());
  return { position: matrix.slice(12, 15), rotation, scale, isSheared };
}

/** The part of a vector's direction that is perpendicular to `unit`. */
function perpendicularTo(unit: number[], vector: number[]): number[] {
  const direction = [0, 0, 0];
  vec3.normalize(direction, vector);
  vec3.scaleAndAdd(direction, direction, unit, -vec3.dot(direction, unit));
  return direction;
}
