/** Where in its cell each ray lies. These are no simple fractions, so that no ray meets an edge of a regular mesh. */
const OFFSET_U = 0.5123457;
const OFFSET_V = 0.4736219;

/** A square grid of rays along one axis, over a box. The other two axes, in cyclic order, are its u and v. */
export class ParallelRays {
  readonly axis: number;
  /** The rays along each side. */
  readonly size: number;
  readonly #positions: Float32Array;
  readonly #start: number[];
  readonly #cellsPerMetre: number[];

  constructor(
    positions: Float32Array,
    min: ArrayLike<number>,
    max: ArrayLike<number>,
    axis: number,
    size: number,
  ) {
    const across = [(axis + 1) % 3, (axis + 2) % 3];
    this.axis = axis;
    this.size = size;
    this.#positions = positions;
    this.#start = across.map((each) => min[each]);
    this.#cellsPerMetre = across.map((each) => size / (max[each] - min[each]) || 0);
  }

  /** A vertex's place along u (0) or v (1), in cells. */
  cellOf(vertex: number, side: number): number {
    const coordinate = this.#positions[3 * vertex + ((this.axis + 1 + side) % 3)];
    return (coordinate - this.#start[side]) * this.#cellsPerMetre[side];
  }

  /** The coordinate of a place along u (0) or v (1) that is given in cells. */
  coordinateOf(cell: number, side: number): number {
    return this.#start[side] + cell / this.#cellsPerMetre[side];
  }

  /** A vertex's coordinate along the rays. */
  depthOf(vertex: number): number {
    return this.#positions[3 * vertex + this.axis];
  }

  /** Tells of each ray's hits, in no order. `facing` is 1 for a triangle that faces up the axis, and otherwise -1. */
  cast(indices: ArrayLike<number>, hit: (ray: number, depth: number, facing: number) => void): void {
    const { size } = this;
    for (let corner = 0; corner < indices.length; corner += 3) {
      const a = indices[corner];
      const b = indices[corner + 1];
      const c = indices[corner + 2];
      const u = this.cellOf(a, 0) - OFFSET_U;
      const v = this.cellOf(a, 1) - OFFSET_V;
      const uToB = this.cellOf(b, 0) - OFFSET_U - u;
      const vToB = this.cellOf(b, 1) - OFFSET_V - v;
      const uToC = this.cellOf(c, 0) - OFFSET_U - u;
      const vToC = this.cellOf(c, 1) - OFFSET_V - v;
      const area = uToB * vToC - uToC * vToB;
      if (area === 0) continue;
      const lastRow = Math.min(v + Math.max(vToB, vToC, 0), size - 1);
      const lastColumn = Math.min(u + Math.max(uToB, uToC, 0), size - 1);
      const firstColumn = Math.max(Math.ceil(u + Math.min(uToB, uToC, 0)), 0);
      for (let row = Math.max(Math.ceil(v + Math.min(vToB, vToC, 0)), 0); row <= lastRow; row++) {
        for (let column = firstColumn; column <= lastColumn; column++) {
          const ofB = ((column - u) * vToC - (row - v) * uToC) / area;
          const ofC = ((row - v) * uToB - (column - u) * vToB) / area;
          if (!(ofB >= 0 && ofC >= 0 && ofB + ofC <= 1)) continue;
          const depth = (1 - ofB - ofC) * this.depthOf(a) + ofB * this.depthOf(b) + ofC * this.depthOf(c);
          hit(row * size + column, depth, Math.sign(area));
        }
      }
    }
  }
}
