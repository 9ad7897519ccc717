import { Fans } from './fans.js';
import { ABSENT, FLAT, UNSTATED, type ObjData } from './obj-data.js';
import { storeUnit } from './read-vertices.js';
import { faceNormal } from './triangulate.js';

const NONE = -1;

/**
 * Gives a normal to each corner of a face that has no usable one. Around a vertex, faces that meet at smooth
 * edges form a fan, and share the fan's normal. Only positions count, so seams in the UVs do not show.
 */
export function generateNormals(data: ObjData): void {
  const faces = facesWithoutNormals(data);
  if (faces.length === 0) return;
  const generator = new NormalGenerator(data);
  for (let i = 0; i < faces.length; i++) generator.addFace(faces[i]);
  for (let position = 0; position < data.positions.count; position++) generator.smooth(position);
}

function facesWithoutNormals(data: ObjData): Uint32Array {
  const corners = data.corners.items;
  const normals = data.normals.items;
  const starts = data.starts.items;
  const faces = new Uint32Array(data.smoothing.length);
  let count = 0;
  for (const { mode, elements } of data.parts) {
    for (let i = 0; mode === 'triangles' && i < elements.length; i++) {
      const face = elements.items[i];
      let isComplete = true;
      for (let corner = starts[face]; corner < starts[face + 1]; corner++) {
        const at = corners[corner * 3 + 2] * 3;
        if (at >= 0 && (normals[at] !== 0 || normals[at + 1] !== 0 || normals[at + 2] !== 0)) continue;
        corners[corner * 3 + 2] = ABSENT;
        isComplete = false;
      }
      if (!isComplete) faces[count++] = face;
    }
  }
  return faces.subarray(0, count);
}

class NormalGenerator {
  private readonly data: ObjData;
  /** Of unit length; zero for a face with no area. */
  private readonly faceNormals: Float64Array;
  private readonly faceOf: Uint32Array;
  /** The smooth corners at each position, as linked lists. */
  private readonly firstAt: Int32Array;
  private readonly nextAt: Int32Array;
  private readonly fans: Fans;

  constructor(data: ObjData) {
    this.data = data;
    this.faceNormals = new Float64Array(data.smoothing.length * 3);
    this.faceOf = new Uint32Array(data.corners.count);
    this.firstAt = new Int32Array(data.positions.count).fill(NONE);
    this.nextAt = new Int32Array(data.corners.count);
    this.fans = new Fans(data.positions.count);
  }

  /** Finishes a flat face, and lists the corners of a smooth one under their positions. */
  addFace(face: number): void {
    const { data, faceNormals, firstAt, nextAt, faceOf } = this;
    const corners = data.corners.items;
    const first = data.starts.items[face];
    const end = data.starts.items[face + 1];
    const at = face * 3;
    faceNormal(data, first, end - first, faceNormals, at);
    storeUnit(faceNormals, at, faceNormals[at], faceNormals[at + 1], faceNormals[at + 2]);

    const group = data.smoothing.items[face];
    if (group === FLAT || (group === UNSTATED && data.statesSmoothing)) {
      const normal = this.addNormal(faceNormals[at], faceNormals[at + 1], faceNormals[at + 2]);
      for (let corner = first; corner < end; corner++) this.assign(corner, normal);
      return;
    }
    for (let corner = first; corner < end; corner++) {
      const position = corners[corner * 3];
      faceOf[corner] = face;
      nextAt[corner] = firstAt[position];
      firstAt[position] = corner;
    }
  }

  smooth(position: number): void {
    const { data, fans, faceNormals } = this;
    const corners = data.corners.items;
    const starts = data.starts.items;
    fans.clear();
    for (let corner = this.firstAt[position]; corner !== NONE; corner = this.nextAt[corner]) {
      const face = this.faceOf[corner];
      const first = starts[face];
      const last = starts[face + 1] - 1;
      const from = corners[(corner === first ? last : corner - 1) * 3];
      const wedge = fans.add(from);
      wedge.corner = corner;
      wedge.to = corners[(corner === last ? first : corner + 1) * 3];
      wedge.group = data.smoothing.items[face];
      wedge.x = faceNormals[face * 3];
      wedge.y = faceNormals[face * 3 + 1];
      wedge.z = faceNormals[face * 3 + 2];
      // Weighing by angle makes the normal the same however the surface is cut into faces.
      wedge.weight = angleAt(data.positions.items, position * 3, from * 3, wedge.to * 3);
    }
    fans.join();

    for (let i = 0; i < fans.count; i++) {
      const fan = fans.fanOf(i);
      if (fan.normal === NONE) fan.normal = this.addNormal(fan.sumX, fan.sumY, fan.sumZ);
      this.assign(fans.wedges[i].corner, fan.normal);
    }
  }

  private addNormal(x: number, y: number, z: number): number {
    const { normals } = this.data;
    const offset = normals.append();
    // A face with no area is never seen, but its normal must still be a direction.
    storeUnit(normals.items, offset, x, x === 0 && y === 0 && z === 0 ? 1 : y, z);
    return normals.count - 1;
  }

  private assign(corner: number, normal: number): void {
    const corners = this.data.corners.items;
    if (corners[corner * 3 + 2] === ABSENT) corners[corner * 3 + 2] = normal;
  }
}

function angleAt(positions: Float64Array, apex: number, a: number, b: number): number {
  const ax = positions[a] - positions[apex];
  const ay = positions[a + 1] - positions[apex + 1];
  const az = positions[a + 2] - positions[apex + 2];
  const bx = positions[b] - positions[apex];
  const by = positions[b + 1] - positions[apex + 1];
  const bz = positions[b + 2] - positions[apex + 2];
  const lengths = Math.sqrt((ax * ax + ay * ay + az * az) * (bx * bx + by * by + bz * bz));
  const cosine = (ax * bx + ay * by + az * bz) / lengths;
  if (cosine > -1 && cosine < 1) return Math.acos(cosine);
  // A corner that repeats its neighbour has no angle, and still counts a little.
  return cosine <= -1 ? Math.PI : 1e-6;
}
