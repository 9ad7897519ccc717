export type Indices = Uint16Array | Uint32Array | undefined;

/** Bit flags, so that the sides of a triangle's corners can be ORed together. */
export const enum Side {
  On = 0,
  Front = 1,
  Back = 2,
  Both = 3,
}

/** How far float32 rounding can move a vertex off a plane, as a fraction of the mesh's largest coordinate. */
const ROUNDING = 2.5e-7;

export function triangleCountOf(positions: Float32Array, indices: Indices): number {
  return Math.floor(indices ? indices.length / 3 : positions.length / 9);
}

/** Where the x of a corner is in the positions. Triangle t has the corners 3t, 3t + 1 and 3t + 2. */
export function cornerOffset(indices: Indices, corner: number): number {
  return 3 * (indices ? indices[corner] : corner);
}

/** The plane of one triangle of a mesh at a time, with a bound on its rounding error. */
export class FacePlane {
  /** Unit normal. */
  nx = 0;
  ny = 0;
  nz = 0;
  /** Centroid. */
  x = 0;
  y = 0;
  z = 0;
  area = 0;
  /** By how many radians rounding may have tipped the plane. Small and thin triangles give poor planes. */
  angularError = 0;
  readonly #positions: Float32Array;
  readonly #indices: Indices;
  readonly #thickness: number;

  constructor(positions: Float32Array, indices: Indices) {
    this.#positions = positions;
    this.#indices = indices;
    let largest = 0;
    const corners = 3 * triangleCountOf(positions, indices);
    for (let corner = 0; corner < corners; corner++) {
      const at = cornerOffset(indices, corner);
      for (let i = at; i < at + 3; i++)
        if (Math.abs(positions[i]) > largest) largest = Math.abs(positions[i]);
    }
    this.#thickness = ROUNDING * largest;
  }

  /** Takes the plane of a triangle. False if that has no area, and so no plane. */
  set(triangle: number): boolean {
    const positions = this.#positions;
    const a = cornerOffset(this.#indices, 3 * triangle);
    const b = cornerOffset(this.#indices, 3 * triangle + 1);
    const c = cornerOffset(this.#indices, 3 * triangle + 2);
    this.x = (positions[a] + positions[b] + positions[c]) / 3;
    this.y = (positions[a + 1] + positions[b + 1] + positions[c + 1]) / 3;
    this.z = (positions[a + 2] + positions[b + 2] + positions[c + 2]) / 3;

    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = positions[c] - positions[a];
    const vy = positions[c + 1] - positions[a + 1];
    const vz = positions[c + 2] - positions[a + 2];
    const nx = uy * vz - uz * vy;
    const ny = uz * vx - ux * vz;
    const nz = ux * vy - uy * vx;
    const length = Math.sqrt(nx * nx + ny * ny + nz * nz);
    this.area = length > 0 ? length / 2 : 0;
    if (this.area === 0) return false;

    this.nx = nx / length;
    this.ny = ny / length;
    this.nz = nz / length;
    const longestSquared = Math.max(
      ux * ux + uy * uy + uz * uz,
      vx * vx + vy * vy + vz * vz,
      (ux - vx) ** 2 + (uy - vy) ** 2 + (uz - vz) ** 2,
    );
    const leastHeight = length / Math.sqrt(longestSquared);
    this.angularError = this.#thickness / leastHeight;
    return true;
  }

  /** The side on which the vertex at `positions[at]` lies. */
  sideOfVertex(at: number): Side {
    const x = this.#positions[at] - this.x;
    const y = this.#positions[at + 1] - this.y;
    const z = this.#positions[at + 2] - this.z;
    const height = this.nx * x + this.ny * y + this.nz * z;
    const tolerance = this.#thickness + this.angularError * (Math.abs(x) + Math.abs(y) + Math.abs(z));
    if (height > tolerance) return Side.Front;
    return height < -tolerance ? Side.Back : Side.On;
  }

  sideOfTriangle(triangle: number): Side {
    let side: number = Side.On;
    for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
      side |= this.sideOfVertex(cornerOffset(this.#indices, corner));
    }
    return side;
  }
}
