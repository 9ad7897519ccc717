/*
 * Finds what part of a mesh is sure to block the view. It needs no closed mesh.
 *
 *            front   back
 *              :  /|   :
 *   eye  ->    : | |   :      An occluder is a box in which the mesh has no open edge, and whose back face no triangle
 *              :  \|   :      cuts. All rays from its front face to its back face then cross the same number of front
 *                             faces, less back faces. If that is above 0 for one ray, none of them gets through.
 */
import { boundsOf } from '../../math/bounds.js';
import { ParallelRays } from '../../spatial/parallel-rays.js';

export interface OccluderInput {
  readonly positions: Float32Array;
  readonly indices: Uint16Array | Uint32Array | undefined;
}

/** In the geometry's own space. u and v are the axes after `axis`, in cyclic order. */
export interface Occluder {
  readonly axis: number;
  /** Along `axis`. It hides things from an eye that is on the far side of `front` from `back`. */
  readonly front: number;
  readonly back: number;
  readonly minU: number;
  readonly maxU: number;
  readonly minV: number;
  readonly maxV: number;
  readonly area: number;
  /** Whether it is back faces that block the view, which only a double-sided material draws. */
  readonly isOfBackFaces: boolean;
}

const GRID = 32;
/** The depths to try for the back face, as shares of the part's thickness. A thin box hides more from the side. */
const THICKNESSES = [0.003, 0.11, 0.31, 0.503, 1.003];
/** A thicker box must have this much more area to be chosen. */
const THICKNESS_PENALTY = 1.1;
const MOST_PARTS = 8;
const MOST_FROM_A_SIDE = 4;
/** As a share of the square of the mesh's radius. */
const LEAST_AREA = 0.06;
/** The grid is inset by this share, so that the faces along a box's sides do not touch it. */
const INSET = 1e-3;

export default function findOccluders({ positions, indices }: OccluderInput): Occluder[] {
  const welded = weld(positions, indices);
  const leastArea = LEAST_AREA * boundsOf(positions, welded).radius ** 2;
  const parts = connectedParts(welded, positions.length / 3)
    .map((corners) => ({ corners, bounds: boundsOf(positions, corners) }))
    .sort((a, b) => b.bounds.radius - a.bounds.radius)
    .slice(0, MOST_PARTS)
    .map((part) => ({ ...part, openEdges: openEdgesOf(part.corners, positions.length / 3) }));

  const occluders: Occluder[] = [];
  for (let axis = 0; axis < 3; axis++) {
    for (const way of [1, -1]) {
      const found = parts.flatMap(({ corners, bounds: { min, max, radius }, openEdges }) => {
        const insets = min.map((least, each) => INSET * (max[each] - least));
        const start = min.map((least, each) => least + insets[each]);
        const end = max.map((most, each) => most - insets[each]);
        if (
          (end[(axis + 1) % 3] - start[(axis + 1) % 3]) * (end[(axis + 2) % 3] - start[(axis + 2) % 3]) <=
          leastArea
        )
          return [];
        const rays = new ParallelRays(positions, start, end, axis, GRID);
        const thickness = Math.max(max[axis] - min[axis], INSET * radius);
        return bestBoxes(
          { rays, corners, openEdges, front: way > 0 ? min[axis] : max[axis], leastArea },
          way * thickness,
        );
      });
      occluders.push(...found.sort((a, b) => b.area - a.area).slice(0, MOST_FROM_A_SIDE));
    }
  }
  return occluders;
}

/** The indices, with one vertex standing for all that are at its place. */
function weld(positions: Float32Array, indices: ArrayLike<number> | undefined): Uint32Array {
  const byPlace = new Map<string, number>();
  const firsts = Array.from({ length: positions.length / 3 }, (_, vertex) => {
    const place = `${positions[3 * vertex]} ${positions[3 * vertex + 1]} ${positions[3 * vertex + 2]}`;
    if (!byPlace.has(place)) byPlace.set(place, vertex);
    return byPlace.get(place)!;
  });
  return indices ? Uint32Array.from(indices, (vertex) => firsts[vertex]) : Uint32Array.from(firsts);
}

/** Each part is judged alone, since a brick that is stuck on a wall has open edges, and lets no light through it. */
function connectedParts(corners: Uint32Array, vertexCount: number): Uint32Array[] {
  const parents = Uint32Array.from({ length: vertexCount }, (_, vertex) => vertex);
  const rootOf = (vertex: number): number => {
    while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  corners.forEach((vertex, corner) => (parents[rootOf(vertex)] = rootOf(corners[corner - (corner % 3)])));
  const parts = new Map<number, number[]>();
  for (const vertex of corners) {
    if (!parts.has(rootOf(vertex))) parts.set(rootOf(vertex), []);
    parts.get(rootOf(vertex))!.push(vertex);
  }
  return [...parts.values()].map((part) => Uint32Array.from(part));
}

/** The edges that are not run along as often in one direction as in the other. */
function openEdgesOf(corners: Uint32Array, vertexCount: number): number[][] {
  const balances = new Map<number, number>();
  corners.forEach((from, corner) => {
    const to = corners[corner % 3 === 2 ? corner - 2 : corner + 1];
    const edge = Math.min(from, to) * vertexCount + Math.max(from, to);
    balances.set(edge, (balances.get(edge) ?? 0) + Math.sign(to - from));
  });
  return [...balances]
    .filter(([, balance]) => balance !== 0)
    .map(([edge]) => [Math.floor(edge / vertexCount), edge % vertexCount]);
}

/** One part of a mesh, seen from one side. */
interface Side {
  readonly rays: ParallelRays;
  readonly corners: Uint32Array;
  readonly openEdges: readonly number[][];
  readonly front: number;
  readonly leastArea: number;
}

/** `thickness` is negative for the side that looks down the axis. */
function bestBoxes(side: Side, thickness: number): Occluder[] {
  const { rays, corners, front } = side;
  const way = Math.sign(thickness);
  const trials = THICKNESSES.map((share) => ({
    back: front + share * thickness,
    crossings: new Int32Array(GRID ** 2),
  }));
  rays.cast(corners, (ray, depth, facing) => {
    for (const { back, crossings } of trials) if (way * depth < way * back) crossings[ray] -= way * facing;
  });

  let best: Occluder[] = [];
  const worthOf = (boxes: Occluder[]): number =>
    boxes.reduce((sum, { area, isOfBackFaces }) => sum + (isOfBackFaces ? 0.1 : 1) * area ** 2, 0) ** 0.5;
  for (const { back, crossings } of trials) {
    clearUnsureCells(crossings, side, back);
    const boxes = [...takeBoxes(crossings, 1, side, back), ...takeBoxes(crossings, -1, side, back)];
    if (worthOf(boxes) > THICKNESS_PENALTY * worthOf(best)) best = boxes;
  }
  return best;
}

/** Clears the cells in which an open edge lies in front of the back face, or a triangle cuts that. */
function clearUnsureCells(cells: Int32Array, { rays, corners, openEdges, front }: Side, back: number): void {
  const isInFront = (vertex: number): boolean => (rays.depthOf(vertex) - back) * (back - front) < 0;
  const placeOf = (vertex: number): number[] => [rays.cellOf(vertex, 0), rays.cellOf(vertex, 1)];
  const cutOf = (from: number, to: number): number[] => {
    const share = (back - rays.depthOf(from)) / (rays.depthOf(to) - rays.depthOf(from));
    return placeOf(from).map((cell, side) => cell + share * (rays.cellOf(to, side) - cell));
  };

  for (const [from, to] of openEdges) {
    if (!isInFront(from) && !isInFront(to)) continue;
    clearAlong(
      cells,
      isInFront(from) ? placeOf(from) : cutOf(from, to),
      isInFront(to) ? placeOf(to) : cutOf(from, to),
    );
  }
  for (let first = 0; first < corners.length; first += 3) {
    const cuts: number[][] = [];
    for (let edge = 0; edge < 3; edge++) {
      const from = corners[first + edge];
      const to = corners[first + ((edge + 1) % 3)];
      if (isInFront(from) !== isInFront(to)) cuts.push(cutOf(from, to));
    }
    if (cuts.length > 0) clearAlong(cells, cuts[0], cuts[1]);
  }
}

/** Clears every cell that a line touches, by the bounds of its pieces. */
function clearAlong(cells: Int32Array, [u, v]: number[], [endU, endV]: number[]): void {
  const pieces = Math.ceil(2 * Math.min(Math.abs(endU - u), Math.abs(endV - v))) || 1;
  const [stepU, stepV] = [(endU - u) / pieces, (endV - v) / pieces];
  for (let piece = 0; piece < pieces; piece++, u += stepU, v += stepV) {
    const start = Math.max(Math.floor(Math.min(u, u + stepU)), 0);
    const end = Math.min(Math.floor(Math.max(u, u + stepU)) + 1, GRID);
    const lastRow = Math.min(Math.max(v, v + stepV), GRID - 1);
    for (let row = Math.max(Math.floor(Math.min(v, v + stepV)), 0); row <= lastRow && start < end; row++) {
      cells.fill(0, row * GRID + start, row * GRID + end);
    }
  }
}

/** Takes the largest rectangles out of the cells that have this `sign`. */
function takeBoxes(
  cells: Int32Array,
  sign: number,
  { rays, front, leastArea }: Side,
  back: number,
): Occluder[] {
  const boxes: Occluder[] = [];
  while (boxes.length < MOST_FROM_A_SIDE) {
    const { column, row, width, height } = largestRectangle(cells, sign);
    const [minU, maxU] = [column, column + width].map((cell) => rays.coordinateOf(cell, 0));
    const [minV, maxV] = [row, row + height].map((cell) => rays.coordinateOf(cell, 1));
    const area = (maxU - minU) * (maxV - minV);
    if (area <= leastArea) break;
    boxes.push({ axis: rays.axis, front, back, minU, maxU, minV, maxV, area, isOfBackFaces: sign < 0 });
    for (let each = row; each < row + height; each++)
      cells.fill(0, each * GRID + column, each * GRID + column + width);
  }
  return boxes;
}

function largestRectangle(
  cells: Int32Array,
  sign: number,
): Record<'column' | 'row' | 'width' | 'height', number> {
  let best = { column: 0, row: 0, width: 0, height: 0 };
  // By column: how many cells in a row have the sign, up to the present row.
  const heights = new Uint8Array(GRID);
  for (let row = 0; row < GRID; row++) {
    for (let end = 0; end < GRID; end++) {
      heights[end] = Math.sign(cells[row * GRID + end]) === sign ? heights[end] + 1 : 0;
      if (heights[end] * (end + 1) <= best.width * best.height) continue;
      for (let column = end, height = GRID; column >= 0 && height > 0; column--) {
        height = Math.min(height, heights[column]);
        const width = end + 1 - column;
        if (width * height > best.width * best.height)
          best = { column, row: row + 1 - height, width, height };
      }
    }
  }
  return best;
}
