import type { Span } from './change-log.js';

type Indices = Uint16Array | Uint32Array | undefined;

/** The triangles are looked up in chunks of this many corners. */
const CHUNK = 3 * 128;

/** Generates normals as the area-weighted mean of the triangles around each vertex, for all vertices or only those near an edit. */
export class NormalGenerator {
  readonly #positions: Float32Array;
  readonly #indices: Indices;
  /** For each chunk: its least vertex and its greatest. */
  readonly #chunks: Uint32Array;

  /** It must be made anew when the indices change. */
  constructor(positions: Float32Array, indices: Indices) {
    const corners = indices?.length ?? positions.length / 3;
    this.#positions = positions;
    this.#indices = indices;
    this.#chunks = new Uint32Array(2 * Math.ceil(corners / CHUNK));
    for (let corner = 0; corner < corners; corner++) {
      const vertex = indices ? indices[corner] : corner;
      const at = 2 * Math.floor(corner / CHUNK);
      if (corner % CHUNK === 0 || vertex < this.#chunks[at]) this.#chunks[at] = vertex;
      if (vertex > this.#chunks[at + 1]) this.#chunks[at + 1] = vertex;
    }
  }

  /** The range of the vertices whose normals depend on those in `moved`. */
  neighboursOf(moved: Span): Span {
    const range = { ...moved };
    this.#forEachTriangle(moved, (a, b, c) => {
      range.start = Math.min(range.start, a, b, c);
      range.end = Math.max(range.end, a + 1, b + 1, c + 1);
    });
    return range;
  }

  /** Fills in the normals of a range of vertices. */
  compute(normals: Float32Array, range: Span): void {
    const positions = this.#positions;
    const first = 3 * range.start;
    // Squared areas of very small or large triangles leave float32's range.
    const sums = new Float64Array(3 * range.end - first);
    const add = (at: number, value: number): void => {
      if (at >= first && at < 3 * range.end) sums[at - first] += value;
    };
    this.#forEachTriangle(range, (a, b, c) => {
      for (let axis = 0; axis < 3; axis++) {
        const u = (axis + 1) % 3;
        const v = (axis + 2) % 3;
        const cross =
          (positions[3 * b + u] - positions[3 * a + u]) * (positions[3 * c + v] - positions[3 * a + v]) -
          (positions[3 * b + v] - positions[3 * a + v]) * (positions[3 * c + u] - positions[3 * a + u]);
        add(3 * a + axis, cross);
        add(3 * b + axis, cross);
        add(3 * c + axis, cross);
      }
    });
    for (let at = 0; at < sums.length; at += 3) {
      const length = Math.sqrt(sums[at] ** 2 + sums[at + 1] ** 2 + sums[at + 2] ** 2) || 1;
      for (let axis = 0; axis < 3; axis++) normals[first + at + axis] = sums[at + axis] / length;
    }
  }

  /** Visits the triangles that have a vertex in a range. */
  #forEachTriangle({ start, end }: Span, visit: (a: number, b: number, c: number) => void): void {
    const indices = this.#indices;
    const corners = indices?.length ?? this.#positions.length / 3;
    for (let chunk = 0; chunk * CHUNK < corners; chunk++) {
      if (this.#chunks[2 * chunk] >= end || this.#chunks[2 * chunk + 1] < start) continue;
      for (let corner = chunk * CHUNK; corner < Math.min((chunk + 1) * CHUNK, corners); corner += 3) {
        const a = indices ? indices[corner] : corner;
        const b = indices ? indices[corner + 1] : corner + 1;
        const c = indices ? indices[corner + 2] : corner + 2;
        if ((a >= start && a < end) || (b >= start && b < end) || (c >= start && c < end)) visit(a, b, c);
      }
    }
  }
}
