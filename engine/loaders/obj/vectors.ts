import type { ObjData } from './obj-data.js';

/** Scales a vector to unit length in place. One with no direction becomes zero, and gives false. */
export function normalize(values: Float64Array, offset: number): boolean {
  const x = values[offset];
  const y = values[offset + 1];
  const z = values[offset + 2];
  const scale = 1 / Math.sqrt(x * x + y * y + z * z);
  if (!(scale < Infinity)) {
    values.fill(0, offset, offset + 3);
    return false;
  }
  values[offset] = x * scale;
  values[offset + 1] = y * scale;
  values[offset + 2] = z * scale;
  return true;
}

/**
 * The unit normal of the face with the corners from `first` up to `end`, or zero if it has no area. It is summed
 * over a fan of triangles, which is right for concave faces too, and loses no precision far from the origin.
 */
export function faceNormal(data: ObjData, first: number, end: number, out: Float64Array): void {
  const positions = data.positions.items;
  const corners = data.corners.positions;
  const apex = corners[first] * 3;
  let x = 0;
  let y = 0;
  let z = 0;
  for (let corner = first + 1; corner < end - 1; corner++) {
    const a = corners[corner] * 3;
    const b = corners[corner + 1] * 3;
    const ax = positions[a] - positions[apex];
    const ay = positions[a + 1] - positions[apex + 1];
    const az = positions[a + 2] - positions[apex + 2];
    const bx = positions[b] - positions[apex];
    const by = positions[b + 1] - positions[apex + 1];
    const bz = positions[b + 2] - positions[apex + 2];
    x += ay * bz - az * by;
    y += az * bx - ax * bz;
    z += ax * by - ay * bx;
  }
  out[0] = x;
  out[1] = y;
  out[2] = z;
  normalize(out, 0);
}

/** The angle at the position `apex` between the positions `a` and `b`. It is never 0, so it can serve as a weight. */
export function angleAt(positions: Float64Array, apex: number, a: number, b: number): number {
  const ax = positions[a * 3] - positions[apex * 3];
  const ay = positions[a * 3 + 1] - positions[apex * 3 + 1];
  const az = positions[a * 3 + 2] - positions[apex * 3 + 2];
  const bx = positions[b * 3] - positions[apex * 3];
  const by = positions[b * 3 + 1] - positions[apex * 3 + 1];
  const bz = positions[b * 3 + 2] - positions[apex * 3 + 2];
  const lengths = Math.sqrt((ax * ax + ay * ay + az * az) * (bx * bx + by * by + bz * bz));
  const cosine = (ax * bx + ay * by + az * bz) / lengths;
  const x = Math.abs(cosine);
  if (!(x < 1)) return cosine < 0 ? Math.PI : 1e-6;
  // Abramowitz and Stegun's arccosine (4.4.45) is within 0.0001, and several times as fast as `Math.acos`.
  const angle = Math.sqrt(1 - x) * (1.5707288 + x * (-0.2121144 + x * (0.074261 - 0.0187293 * x)));
  return cosine < 0 ? Math.PI - angle : angle;
}
