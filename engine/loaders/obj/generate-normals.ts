import { UintList } from '../../core/growable.js';
import { CREASE_COSINE, Fans } from './fans.js';
import { ABSENT, FLAT, UNSTATED, type ObjData } from './obj-data.js';
import { angleAt, faceNormal, normalize } from './vectors.js';

/** Faces that are all within half the crease angle of one direction have no crease between them. */
const HALF_CREASE_COSINE = /* @__PURE__ */ Math.sqrt((1 + CREASE_COSINE) / 2);
/** Sentinels for a position's smoothing group: no smooth face has used it yet, or its faces may need several normals. */
const UNUSED = 0;
const SPLIT = -1;
const NONE = -1;
/** A triangle's third angle is π minus the other two, unless it is so small that rounding matters. */
const SMALL_ANGLE = 0.1;

/**
 * Gives a normal to each corner of a face that has no usable one. Around a position, faces that meet at
 * smooth edges form a fan, and share its normal. Only positions count, so seams in the UVs do not show. Faces
 * are weighted by their corner angle, so the result does not depend on the tessellation.
 */
export function generateNormals(data: ObjData): void {
  if (data.hasUselessNormals) dropUselessNormals(data);
  const faces = facesWithoutNormals(data);
  if (faces.length === 0) return;

  // Nearly every position has one fan, and needs only a sum. The others are worked out afterwards.
  const generator = new NormalGenerator(data);
  for (let i = 0; i < faces.length; i++) generator.addFace(faces[i]);
  generator.finishSums();
  generator.splitFans(faces);
}

function dropUselessNormals({ corners, normals: { items } }: ObjData): void {
  for (let corner = 0; corner < corners.count; corner++) {
    const at = corners.normals[corner] * 3 - 3;
    if (at >= 0 && items[at] === 0 && items[at + 1] === 0 && items[at + 2] === 0)
      corners.normals[corner] = ABSENT;
  }
}

function facesWithoutNormals(data: ObjData): Uint32Array {
  const starts = data.starts.items;
  const faces = new Uint32Array(data.smoothing.length);
  let count = 0;
  const { normals } = data.corners;
  for (const { first, end } of data.parts.flatMap(({ mode, runs }) => (mode === 'triangles' ? runs : []))) {
    for (let face = first; face < end; face++) {
      let corner = starts[face];
      while (data.normals.count > 0 && corner < starts[face + 1] && normals[corner] !== ABSENT) corner++;
      if (corner < starts[face + 1]) faces[count++] = face;
    }
  }
  return faces.subarray(0, count);
}

class NormalGenerator {
  private readonly data: ObjData;
  /** For each position, the smoothing group and the normal of the first smooth face there. */
  private readonly groups: Int32Array;
  private readonly firstNormals: Float32Array;
  private readonly normal = new Float64Array(3);

  constructor(data: ObjData) {
    this.data = data;
    this.groups = new Int32Array(data.positions.count);
    this.firstNormals = new Float32Array(data.positions.count * 3);
    data.positionNormals = new Float64Array(data.positions.count * 3);
  }

  /** Finishes a flat face, or adds a smooth one to the sums at its positions. */
  addFace(face: number): void {
    const { data, groups, firstNormals, normal } = this;
    const first = data.starts.items[face];
    const end = data.starts.items[face + 1];
    const group = this.groupOf(face);
    faceNormal(data, first, end, normal);
    if (group === FLAT) return this.assign(first, end, this.addNormal(normal[0], normal[1], normal[2]));

    const x = normal[0];
    const y = normal[1];
    const z = normal[2];
    const sums = data.positionNormals;
    const corners = data.corners.positions;
    let angleLeft = Math.PI;
    for (let corner = first, from = corners[end - 1]; corner < end; from = corners[corner++]) {
      const position = corners[corner];
      const at = position * 3;
      if (groups[position] === UNUSED) {
        groups[position] = group;
        firstNormals[at] = x;
        firstNormals[at + 1] = y;
        firstNormals[at + 2] = z;
      }
      const cosine = firstNormals[at] * x + firstNormals[at + 1] * y + firstNormals[at + 2] * z;
      if (groups[position] !== group || cosine < HALF_CREASE_COSINE) groups[position] = SPLIT;

      const to = corners[corner + 1 < end ? corner + 1 : first];
      const isThirdOfTriangle = end === first + 3 && corner === first + 2 && angleLeft > SMALL_ANGLE;
      const angle = isThirdOfTriangle ? angleLeft : angleAt(data.positions.items, position, from, to);
      angleLeft -= angle;
      sums[at] += x * angle;
      sums[at + 1] += y * angle;
      sums[at + 2] += z * angle;
    }
  }

  finishSums(): void {
    const sums = this.data.positionNormals;
    for (let at = 0; at < sums.length; at += 3) normalize(sums, at);
  }

  /** Gives each fan at a split position a normal of its own. */
  splitFans(faces: Uint32Array): void {
    const { data, groups } = this;
    if (!groups.includes(SPLIT)) return;
    // The corners at each split position, as linked lists of (corner, face, next).
    const heads = new Int32Array(groups.length).fill(NONE);
    const links = new UintList();
    const faceNormals = new Float32Array(data.smoothing.length * 3);
    for (const face of faces) {
      if (this.groupOf(face) === FLAT) continue;
      const first = data.starts.items[face];
      const end = data.starts.items[face + 1];
      const linksBefore = links.length;
      for (let corner = first; corner < end; corner++) {
        const position = data.corners.positions[corner];
        if (groups[position] !== SPLIT) continue;
        links.push(corner);
        links.push(face);
        links.push(heads[position]);
        heads[position] = links.length - 3;
      }
      if (links.length === linksBefore) continue;
      faceNormal(data, first, end, this.normal);
      faceNormals.set(this.normal, face * 3);
    }

    const fans = new Fans(data, faceNormals);
    for (let position = 0; position < heads.length; position++) {
      fans.clear();
      for (let link = heads[position]; link !== NONE; link = links.items[link + 2] | 0) {
        fans.add(links.items[link], links.items[link + 1]);
      }
      fans.join();
      for (let i = 0; i < fans.count; i++) {
        const fan = fans.fanOf(i);
        const { corner } = fans.wedges[i];
        if (fan.normal === ABSENT) fan.normal = this.addNormal(fan.sumX, fan.sumY, fan.sumZ);
        this.assign(corner, corner + 1, fan.normal);
      }
    }
  }

  /** Where a file has smoothing groups, faces before the first are flat. */
  private groupOf(face: number): number {
    const group = this.data.smoothing.items[face];
    return group === UNSTATED && this.data.statesSmoothing ? FLAT : group;
  }

  private addNormal(x: number, y: number, z: number): number {
    const { normals } = this.data;
    const offset = normals.append();
    normals.items[offset] = x;
    normals.items[offset + 1] = y;
    normals.items[offset + 2] = z;
    // A face with no area is never seen, but its normal must still be a direction.
    if (!normalize(normals.items, offset)) normals.items[offset + 1] = 1;
    return normals.count;
  }

  private assign(first: number, end: number, normal: number): void {
    const { normals } = this.data.corners;
    for (let corner = first; corner < end; corner++) {
      if (normals[corner] === ABSENT) normals[corner] = normal;
    }
  }
}
