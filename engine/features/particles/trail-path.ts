import { Affine } from '../../math/transform.enums.js';
import { PointBounds } from './point-bounds.js';

const MOST_POINTS = 96;
/** Points are at least a lifetime divided by this apart in time, which leaves room for the head and the tail. */
const SPANS_PER_LIFETIME = MOST_POINTS - 4;

const bounds = /* @__PURE__ */ new PointBounds();

/** Where a node has been. */
export class TrailPath {
  /** A world position and a time for each, newest first. */
  readonly points = new Float64Array(4 * MOST_POINTS);
  count = 0;

  record(pose: Float64Array, now: number, lifetime: number): void {
    const { points } = this;
    const isHeadDue = this.count < 2 || points[3] - points[7] >= lifetime / SPANS_PER_LIFETIME;
    if (this.count === 0 || (isHeadDue && now > points[3])) {
      points.copyWithin(4, 0, 4 * this.count);
      this.count = Math.min(this.count + 1, MOST_POINTS);
    }
    for (let axis = 0; axis < 3; axis++) points[axis] = pose[Affine.Translation + axis];
    points[3] = now;
    // One expired point is kept, so that the tail can be interpolated towards it.
    while (this.count > 2 && now - points[4 * (this.count - 2) + 3] >= lifetime) this.count--;
  }

  /** Writes a sphere around the curve through the points and on to `pose`. */
  writeSphere(pose: Float64Array, out: Float64Array, at: number): void {
    bounds.clear();
    bounds.add(pose, Affine.Translation);
    for (let i = 0; i < this.count; i++) bounds.add(this.points, 4 * i);
    bounds.writeSphere(out, at);
    // With its tangents limited, a span strays from its chord by under half the chord's length, and so by under one radius.
    out[at + 3] *= 2;
  }
}
