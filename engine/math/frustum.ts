import { EngineError } from '../core/errors.js';

/** A shadow cascade needs the most: five of its own, and up to twenty from its receiver volume. */
const MAX_PLANES = 25;

/** A convex region of world space, bounded by planes. With no planes it is all of space. */
export class Frustum {
  /** Inward unit planes as (nx, ny, nz, d). A point p is inside one where n·p + d >= 0. */
  readonly planes: Float64Array = new Float64Array(4 * MAX_PLANES);
  count = 0;

  clear(): void {
    this.count = 0;
  }

  /** Adds an inward plane of any scale. One with no normal or at infinity, like an infinite far plane, is left out. */
  add(plane: Float64Array): void {
    const length = Math.sqrt(plane[0] * plane[0] + plane[1] * plane[1] + plane[2] * plane[2]);
    if (length === 0 || plane[3] === Infinity) return;
    if (this.count === MAX_PLANES) {
      throw new EngineError('LIMIT_EXCEEDED', `A frustum holds ${MAX_PLANES} planes. Clip by fewer planes.`);
    }
    const at = 4 * this.count++;
    for (let i = 0; i < 4; i++) this.planes[at + i] = plane[i] / length;
  }

  /** False if the sphere is wholly outside some plane. A sphere just off a corner may still pass. */
  touchesSphere(x: number, y: number, z: number, radius: number): boolean {
    const planes = this.planes;
    for (let at = 0; at < 4 * this.count; at += 4) {
      if (!(planes[at] * x + planes[at + 1] * y + planes[at + 2] * z + planes[at + 3] >= -radius))
        return false;
    }
    return true;
  }
}
