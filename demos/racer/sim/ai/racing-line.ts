import * as vec3 from 'gl-matrix/esm/vec3.js';
import type { Course } from '../../courses/course.js';
import { lerp, range, wrap } from '../../maths/scalar.js';

/** In metres. */
const SPACING = 10;
const REACH = { apex: 50, corner: 170 };
/** The radius of a bend that takes the line most of the way to the edge. */
const FULL_SWING = 220;

/** What the AI knows of a course before it starts. */
export class RacingLine {
  static readonly #known = new WeakMap<Course, RacingLine>();

  static of(course: Course): RacingLine {
    if (!this.#known.has(course)) this.#known.set(course, new RacingLine(course));
    return this.#known.get(course)!;
  }

  readonly #spacing: number;
  readonly #swings: number[];
  readonly #bends: number[];

  private constructor({ path, mode }: Course) {
    const count = Math.round(path.length / SPACING);
    this.#spacing = path.length / count;
    const frames = range(0, count).map((i) => path.frameAt(i * this.#spacing));
    const curvatures = frames.map((frame) => frame.curvature);
    // Towards the inside where a bend is tighter than those around it, and so to the outside before and after.
    const [apex, corner] = [averaged(curvatures, REACH.apex), averaged(curvatures, REACH.corner)];
    this.#swings = apex.map((curvature, i) => Math.tanh(FULL_SWING * (2.6 * curvature - 1.7 * corner[i])));
    // The road carries a ship over hills, but in space a climb is a bend like any other.
    const turns = frames.map(
      ({ forward }, i) => vec3.distance(forward, frames[(i + 1) % count].forward) / this.#spacing,
    );
    this.#bends = averaged(mode === 'space' ? turns : curvatures.map(Math.abs), REACH.apex);
  }

  /** Where the line is, from -1 at the left of the room that there is to 1 at the right. */
  swingAt(along: number): number {
    const place = wrap(along / this.#spacing, this.#swings.length);
    const index = Math.floor(place);
    return lerp(
      this.#swings[index % this.#swings.length],
      this.#swings[(index + 1) % this.#swings.length],
      place - index,
    );
  }

  /** The least radius in the next so many metres. */
  tightestRadius(along: number, metres: number): number {
    let most = 0;
    for (let i = Math.floor(along / this.#spacing); i * this.#spacing <= along + metres; i++) {
      most = Math.max(most, this.#bends[wrap(i, this.#bends.length)]);
    }
    return 1 / Math.max(most, 1e-5);
  }
}

function averaged(values: number[], metres: number): number[] {
  const reach = Math.round(metres / SPACING);
  const offsets = range(1 - reach, reach);
  return values.map((_, i) =>
    offsets.reduce(
      (sum, k) => sum + (values[wrap(i + k, values.length)] * (reach - Math.abs(k))) / reach ** 2,
      0,
    ),
  );
}
