/**
 * A triangle in ray space, where the ray starts at the origin and runs along +Z. There, ray and swept-sphere
 * tests reduce to 2D, and avoid cancellation between large numbers.
 */
export class RayTriangle {
  /** x, y and z of each corner. */
  readonly corners = new Float64Array(9);
  /** How far rounding may have moved a corner, in metres. Edges count as that much wider, so no ray slips by. */
  tolerance = 0;
  /** Results: the point on the triangle, and the distance that the last successful test found. */
  readonly point = new Float64Array(3);
  distance = 0;
  /** The unit normal, or zero for a degenerate triangle. Set by {@link findNormal}. */
  readonly normal = new Float64Array(3);

  /** Twice the signed area, projected along the ray. It is negative if the ray meets the front face. */
  facing(): number {
    const c = this.corners;
    return (c[3] - c[0]) * (c[7] - c[1]) - (c[4] - c[1]) * (c[6] - c[0]);
  }

  findNormal(): Float64Array {
    const c = this.corners;
    const x = (c[4] - c[1]) * (c[8] - c[2]) - (c[5] - c[2]) * (c[7] - c[1]);
    const y = (c[5] - c[2]) * (c[6] - c[0]) - (c[3] - c[0]) * (c[8] - c[2]);
    const z = this.facing();
    const length = Math.sqrt(x * x + y * y + z * z) || 1;
    this.normal[0] = x / length;
    this.normal[1] = y / length;
    this.normal[2] = z / length;
    return this.normal;
  }

  /** Whether the ray meets either side. */
  meetsRay(): boolean {
    if (!this.#isPierced(0, 0) || this.point[2] < -this.tolerance) return false;
    this.distance = Math.max(0, this.point[2]);
    return true;
  }

  /** Whether a sphere at the origin touches the triangle. `distance` is then that of the nearest point. */
  touchesSphere(radius: number): boolean {
    const reach = radius + this.tolerance;
    if (this.#isBeyond(0, 0, reach) || this.#isBeyond(1, 0, reach) || this.#isBeyond(2, 0, reach))
      return false;
    this.distance = Infinity;
    for (let from = 0; from < 9; from += 3) this.#approachEdge(from, (from + 3) % 9);
    this.#approachFace();
    return this.distance <= reach;
  }

  /** Whether a sphere that starts clear of the triangle runs into it. `distance` is how far its centre goes. */
  meetsSweep(radius: number): boolean {
    const reach = radius + this.tolerance;
    if (this.#isBeyond(0, 0, reach) || this.#isBeyond(1, 0, reach)) return false;
    // The face can only be touched by the point of the sphere that lies along its normal.
    const normal = this.findNormal();
    const towardsFace = normal[2] < 0 ? -radius : radius;
    if (this.#isPierced(towardsFace * normal[0], towardsFace * normal[1])) {
      this.distance = this.point[2] - towardsFace * normal[2];
    } else {
      this.distance = Infinity;
      for (let from = 0; from < 9; from += 3) {
        this.#sweepCorner(from, radius);
        this.#sweepEdge(from, (from + 3) % 9, radius);
      }
    }
    // This is the first contact on the infinite line. The sphere starts clear, so if this one is behind it, all are.
    if (!(this.distance >= -this.tolerance && this.distance < Infinity)) return false;
    this.distance = Math.max(0, this.distance);
    return true;
  }

  /** Whether all corners are more than `reach` to one side of `value`. */
  #isBeyond(axis: number, value: number, reach: number): boolean {
    const c = this.corners;
    return (
      Math.min(c[axis], c[3 + axis], c[6 + axis]) > value + reach ||
      Math.max(c[axis], c[3 + axis], c[6 + axis]) < value - reach
    );
  }

  /** Whether the line along Z through (x, y) passes through the triangle, and if so sets `point`. */
  #isPierced(x: number, y: number): boolean {
    const { corners: c, tolerance } = this;
    if (this.#isBeyond(0, x, tolerance) || this.#isBeyond(1, y, tolerance)) return false;
    const facing = this.facing();
    const sign = facing < 0 ? -1 : 1;
    let perimeter = 0;
    let total = 0;
    let depth = 0;
    for (let corner = 0; corner < 9; corner += 3) {
      const from = (corner + 3) % 9;
      const to = (corner + 6) % 9;
      // Neighbouring triangles compute exactly the same edge function for a shared edge, so the test is watertight.
      const weight = sign * ((c[from] - x) * (c[to + 1] - y) - (c[from + 1] - y) * (c[to] - x));
      const length = Math.abs(c[to] - c[from]) + Math.abs(c[to + 1] - c[from + 1]);
      if (weight < -tolerance * length) return false;
      perimeter += length;
      total += Math.max(weight, 0);
      depth += Math.max(weight, 0) * (c[corner + 2] - c[2]);
    }
    // A triangle seen edge on has no single depth. The widened edges of its neighbours catch the ray.
    if (!(total > 0 && sign * facing > (tolerance / 4) * perimeter)) return false;
    this.#record(0, x, y, c[2] + depth / total);
    return true;
  }

  #approachEdge(from: number, to: number): void {
    const c = this.corners;
    const x = c[to] - c[from];
    const y = c[to + 1] - c[from + 1];
    const z = c[to + 2] - c[from + 2];
    const along = -(c[from] * x + c[from + 1] * y + c[from + 2] * z) / (x * x + y * y + z * z);
    const part = along > 0 ? Math.min(along, 1) : 0;
    this.#approach(c[from] + part * x, c[from + 1] + part * y, c[from + 2] + part * z);
  }

  #approachFace(): void {
    const c = this.corners;
    const normal = this.findNormal();
    let total = 0;
    let x = 0;
    let y = 0;
    let z = 0;
    for (let corner = 0; corner < 9; corner += 3) {
      const from = (corner + 3) % 9;
      const to = (corner + 6) % 9;
      const weight =
        normal[0] * (c[from + 1] * c[to + 2] - c[from + 2] * c[to + 1]) +
        normal[1] * (c[from + 2] * c[to] - c[from] * c[to + 2]) +
        normal[2] * (c[from] * c[to + 1] - c[from + 1] * c[to]);
      if (weight < 0) return;
      total += weight;
      // A barycentric blend stays on the triangle, even on a sliver whose normal is mostly rounding error.
      x += weight * c[corner];
      y += weight * c[corner + 1];
      z += weight * c[corner + 2];
    }
    if (total > 0) this.#approach(x / total, y / total, z / total);
  }

  #approach(x: number, y: number, z: number): void {
    const distance = Math.sqrt(x * x + y * y + z * z);
    if (distance < this.distance) this.#record(distance, x, y, z);
  }

  #sweepCorner(at: number, radius: number): void {
    const c = this.corners;
    const spare = radius * radius - c[at] * c[at] - c[at + 1] * c[at + 1];
    if (spare < 0) return;
    const distance = c[at + 2] - Math.sqrt(spare);
    if (distance < this.distance) this.#record(distance, c[at], c[at + 1], c[at + 2]);
  }

  #sweepEdge(from: number, to: number, radius: number): void {
    const c = this.corners;
    const x = c[to] - c[from];
    const y = c[to + 1] - c[from + 1];
    const z = c[to + 2] - c[from + 2];
    const across = Math.sqrt(x * x + y * y);
    // An edge that is parallel to the ray is first touched at a corner, which is tested separately.
    if (across === 0) return;
    const miss = (c[from] * y - c[from + 1] * x) / across;
    if (Math.abs(miss) > radius) return;
    // The plane through the edge and parallel to the ray cuts the sphere in a circle. At contact, the edge is
    // tangent to it.
    const circle = Math.sqrt(radius * radius - miss * miss);
    const length = Math.sqrt(across * across + z * z);
    const part = -((c[from] * x + c[from + 1] * y) / across + (circle * z) / length) / across;
    if (!(part >= 0 && part <= 1)) return;
    const depth = c[from + 2] + part * z;
    const distance = depth - (circle * across) / length;
    if (distance < this.distance) this.#record(distance, c[from] + part * x, c[from + 1] + part * y, depth);
  }

  #record(distance: number, x: number, y: number, z: number): void {
    this.distance = distance;
    this.point[0] = x;
    this.point[1] = y;
    this.point[2] = z;
  }
}
