import { Geometry, linearColor, Node, type NodeOptions } from 'scengine-ts';

/** Joins shapes into one flat-shaded geometry, with its colours in its vertices. */
export class Sculpt {
  readonly #positions: number[] = [];
  readonly #colors: number[] = [];

  /** With two colours, the shape runs from the first at its bottom to the second at its top. */
  add({ positions, indices }: Geometry, [low, high = low]: string[], placing: NodeOptions = {}): this {
    const m = new Node(placing).getWorldMatrix();
    const heights = positions.filter((_, i) => i % 3 === 1);
    const [bottom, top] = [Math.min(...heights), Math.max(...heights)];
    const [from, to] = [low, high].map((color) => linearColor(color));
    for (const vertex of indices ?? heights.keys()) {
      const [x, y, z] = positions.subarray(3 * vertex);
      const share = (y - bottom) / (top - bottom || 1);
      for (let i = 0; i < 3; i++) {
        this.#positions.push(m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i]);
        this.#colors.push(from[i] + share * (to[i] - from[i]));
      }
    }
    return this;
  }

  /** No triangle shares a vertex, so the generated normals are the faces' own. */
  build(): Geometry {
    return new Geometry({ positions: this.#positions, colors: this.#colors });
  }
}

/** A quaternion: `lean` about Z, and then `turn` about Y. */
export function turned(turn: number, lean = 0): number[] {
  return new Node().rotate([0, 1, 0], turn).rotate([0, 0, 1], lean).getRotation();
}
