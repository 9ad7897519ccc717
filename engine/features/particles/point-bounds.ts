/** A box around points, and the sphere around that. */
export class PointBounds {
  readonly #min = new Float64Array(3);
  readonly #max = new Float64Array(3);

  clear(): void {
    this.#min.fill(Infinity);
    this.#max.fill(-Infinity);
  }

  add(points: Float64Array, at: number): void {
    for (let axis = 0; axis < 3; axis++) {
      this.#min[axis] = Math.min(this.#min[axis], points[at + axis]);
      this.#max[axis] = Math.max(this.#max[axis], points[at + axis]);
    }
  }

  writeSphere(out: Float64Array, at: number): void {
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      out[at + axis] = (this.#min[axis] + this.#max[axis]) / 2;
      squared += (this.#max[axis] - out[at + axis]) ** 2;
    }
    out[at + 3] = Math.sqrt(squared);
  }
}

/** The length of a transform's longest axis. */
export function scaleOf(affine: Float64Array): number {
  let most = 0;
  for (let at = 0; at < 9; at += 3)
    most = Math.max(most, affine[at] ** 2 + affine[at + 1] ** 2 + affine[at + 2] ** 2);
  return Math.sqrt(most);
}

/** Writes a sphere that no view selects. */
export function writeEmptySphere(out: Float64Array, at: number): void {
  out.fill(0, at, at + 3);
  out[at + 3] = -Infinity;
}
