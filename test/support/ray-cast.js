// A plain ray caster over meshes' triangles, as an oracle for pictures.
import * as vec3 from 'gl-matrix/esm/vec3.js';

const minus = (a, b) => vec3.subtract([], a, b);
const cross = (a, b) => vec3.cross([], a, b);

/** A mesh's triangles in the world, each as a corner and two edges. */
export function trianglesOf(mesh) {
  const { positions, indices } = mesh.geometry;
  const matrix = mesh.getWorldMatrix();
  const corner = (i) => vec3.transformMat4([], positions.subarray(3 * (indices?.[i] ?? i)), matrix);
  return Array.from({ length: mesh.geometry.triangleCount }, (_, triangle) => {
    const [a, b, c] = [0, 1, 2].map((i) => corner(3 * triangle + i));
    return { mesh, a, ab: minus(b, a), ac: minus(c, a) };
  });
}

/** The ray through a point of a view, given in fractions of a square picture. */
export function rayThrough({ camera }, x, y) {
  const matrix = camera.getWorldMatrix();
  const half = camera.fov ? Math.tan(camera.fov / 2) : camera.height / 2;
  const across = [half * (2 * x - 1), half * (1 - 2 * y)];
  const origin = vec3.transformMat4([], camera.fov ? [0, 0, 0] : [...across, 0], matrix);
  return { origin, direction: minus(vec3.transformMat4([], [...across, -1], matrix), origin) };
}

/** Every surface that a ray meets on a side that is drawn, far to near. */
export function hitsOf(triangles, { origin, direction }) {
  const hits = [];
  for (const { mesh, a, ab, ac } of triangles) {
    const p = cross(direction, ac);
    const determinant = vec3.dot(ab, p);
    if (determinant === 0 || (determinant < 0 && !mesh.material.doubleSided)) continue;
    const fromCorner = minus(origin, a);
    const u = vec3.dot(fromCorner, p) / determinant;
    if (u < 0 || u > 1) continue;
    const q = cross(fromCorner, ab);
    const v = vec3.dot(direction, q) / determinant;
    const distance = vec3.dot(ac, q) / determinant;
    if (v >= 0 && u + v <= 1 && distance > 0.1) hits.push({ mesh, distance });
  }
  return hits.sort((first, second) => second.distance - first.distance);
}
