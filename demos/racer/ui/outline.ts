import type { Path } from '../courses/path.js';
import { clamp, range } from '../maths/scalar.js';
import type { Vec3 } from '../maths/vector.js';

const POINTS = 140;
/** Of a box 100 across. */
const EXTENT = 88;

/** A course from above, fitted into an SVG box of 100 by 100. */
export class Outline {
  /** For the `d` of a `<path>`. */
  readonly shape: string;
  readonly #middle: number[];
  readonly #scale: number;

  constructor(path: Path) {
    const points = range(0, POINTS).map((i) => path.pointAt((path.length * i) / POINTS));
    const spans = [0, 2].map((axis) => {
      const values = points.map((point) => point[axis]);
      return { low: Math.min(...values), high: Math.max(...values) };
    });
    this.#middle = spans.map(({ low, high }) => (low + high) / 2);
    this.#scale = EXTENT / Math.max(...spans.map(({ low, high }) => high - low));
    this.shape = `M${points.map((point) => this.#place(point, 10).join(' ')).join(' ')}Z`;
  }

  /** A CSS `translate` to a point. It is coarse, so that it seldom changes, and keeps a stray ship at the edge. */
  translation(point: Vec3): string {
    const [x, y] = this.#place(point, 2).map((value) => clamp(value, 0, 100));
    return `${x}px ${y}px`;
  }

  #place([x, , z]: Vec3, stepsPerUnit: number): number[] {
    return [x, z].map(
      (value, i) => Math.round((50 + (value - this.#middle[i]) * this.#scale) * stepsPerUnit) / stepsPerUnit,
    );
  }
}
