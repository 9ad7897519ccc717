import { Geometry } from '../geometry.js';

export type Triple = readonly [number, number, number];

export interface ShapeVertex {
  position: Triple;
  normal: Triple;
  uv: readonly [number, number];
  /** Set by the builder when a triangle first uses the vertex. */
  index?: number;
}

/** Collects the triangles of a shape. */
export class ShapeBuilder {
  readonly #positions: number[] = [];
  readonly #normals: number[] = [];
  readonly #uvs: number[] = [];
  readonly #indices: number[] = [];

  /** Counter-clockwise. A triangle with two corners in one place, as at a pole, is left out. */
  addTriangle(a: ShapeVertex, b: ShapeVertex, c: ShapeVertex): this {
    if (coincide(a, b) || coincide(b, c) || coincide(c, a)) return this;
    this.#indices.push(this.#indexOf(a), this.#indexOf(b), this.#indexOf(c));
    return this;
  }

  /** A sheet of quads. Seen from its front, columns count to the right and rows count down. */
  addGrid(columns: number, rows: number, vertexAt: (column: number, row: number) => ShapeVertex): this {
    const makeRow = (row: number): ShapeVertex[] =>
      Array.from({ length: columns + 1 }, (_, column) => vertexAt(column, row));
    let above = makeRow(0);
    for (let row = 1; row <= rows; row++) {
      const below = makeRow(row);
      for (let column = 0; column < columns; column++) {
        this.addTriangle(above[column], below[column], below[column + 1]);
        this.addTriangle(above[column], below[column + 1], above[column + 1]);
      }
      above = below;
    }
    return this;
  }

  build(name: string): Geometry {
    return new Geometry({
      name,
      positions: this.#positions,
      normals: this.#normals,
      uvs: this.#uvs,
      indices: this.#indices,
    });
  }

  #indexOf(vertex: ShapeVertex): number {
    if (vertex.index === undefined) {
      vertex.index = this.#positions.length / 3;
      // Adding 0 turns -0 into 0, so that equal vertices are equal bit for bit.
      for (const value of vertex.position) this.#positions.push(value + 0);
      for (const value of vertex.normal) this.#normals.push(value + 0);
      this.#uvs.push(vertex.uv[0], vertex.uv[1]);
    }
    return vertex.index;
  }
}

function coincide({ position: a }: ShapeVertex, { position: b }: ShapeVertex): boolean {
  return a[0] === b[0] && a[1] === b[1] && a[2] === b[2];
}
