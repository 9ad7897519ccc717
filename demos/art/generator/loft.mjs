import { add, clamp, cross, distance, dot, mean, range, scale, subtract, unit } from './maths.mjs';

/** Faces that meet at more than 28° keep a hard edge. */
const CREASE = Math.cos(0.49);

/** A skin over a row of closed rings of points. Quad (i, j) joins points j and j + 1 of rings i and i + 1. */
export class Loft {
  constructor(rings) {
    this.rings = rings;
    this.spans = rings.length - 1;
    this.sides = rings[0].length;
    const middle = mean(rings.flat());
    const volumes = this.quads().map(([i, j]) => dot(this.#area(i, j), subtract(this.point(i, j), middle)));
    this.isInsideOut = volumes.reduce((sum, volume) => sum + volume) < 0;
    this.faceNormals = range(this.spans).map((i) =>
      range(this.sides).map((j) => scale(unit(this.#area(i, j)), this.isInsideOut ? -1 : 1)),
    );
    // The skin laid flat: the metres to each ring, and to each point around the rings.
    const longest = (count, length) => Math.max(...range(count).map(length));
    this.along = totals(this.spans, (i) =>
      longest(this.sides, (j) => distance(this.point(i, j), this.point(i + 1, j))),
    );
    this.around = totals(this.sides, (j) =>
      longest(rings.length, (i) => distance(this.point(i, j), this.point(i, j + 1))),
    );
  }

  quads() {
    return range(this.spans).flatMap((i) => range(this.sides).map((j) => [i, j]));
  }

  point(i, j) {
    return this.rings[i][j % this.sides];
  }

  /** The normal at one corner of quad (i, j). */
  normal(i, j, cornerI, cornerJ) {
    const touching = [-1, 0].flatMap((di) => [-1, 0].map((dj) => this.#face(cornerI + di, cornerJ + dj)));
    return unit(
      touching.filter((face) => face && dot(face, this.#face(i, j)) > CREASE).reduce(add, [0, 0, 0]),
    );
  }

  /** The point of the skin at a place on its flat layout, with the metres from there to a hard edge. */
  sample(along, around) {
    const [i, s] = locate(this.along, along);
    const [j, t] = locate(this.around, around);
    // Quads are split from corner (0, 0) to (1, 1), as in the OBJ file, so that painted lines stay straight.
    const third = s > t ? this.point(i + 1, j) : this.point(i, j + 1);
    const position = [
      scale(this.point(i, j), 1 - Math.max(s, t)),
      scale(third, Math.abs(s - t)),
      scale(this.point(i + 1, j + 1), Math.min(s, t)),
    ].reduce(add);
    const normal = this.#face(i, j);
    const width = distance(this.point(i, j), this.point(i, j + 1));
    const toEdge = (side, share) => (dot(normal, this.#face(i, side)) > CREASE ? Infinity : share * width);
    return { position, normal, side: j, across: t, edge: Math.min(toEdge(j - 1, t), toEdge(j + 1, 1 - t)) };
  }

  #face(i, j) {
    return this.faceNormals[i]?.[(j + this.sides) % this.sides];
  }

  #area(i, j) {
    const diagonal = subtract(this.point(i + 1, j + 1), this.point(i, j));
    return cross(diagonal, subtract(this.point(i, j + 1), this.point(i + 1, j)));
  }
}

function totals(count, length) {
  const sums = [0];
  for (let i = 0; i < count; i++) sums.push(sums[i] + length(i));
  return sums;
}

function locate(sums, value) {
  const index = clamp(
    sums.findLastIndex((sum) => sum <= value),
    0,
    sums.length - 2,
  );
  return [index, clamp((value - sums[index]) / (sums[index + 1] - sums[index] || 1))];
}
