import { ABSENT, UNSTATED, type ObjData } from './obj-data.js';
import { angleAt } from './vectors.js';

/** The crease angle: in a file with no smoothing groups, an edge that bends by more than 58° is hard, as a hexagon's is. */
export const CREASE_COSINE = 0.53;
/**
 * Faces that lie back to back are the two sides of a sheet, and are never smoothed together, even in one
 * smoothing group.
 */
const BACK_TO_BACK_COSINE = -0.999;
/** An edge with more faces than this is not searched further, which keeps the time linear. */
const MOST_FACES_AT_EDGE = 8;
const NONE = -1;

/** One face's corner at the current position. */
class Wedge {
  corner = 0;
  /** The positions before and after it in its face. */
  from = 0;
  to = 0;
  group = 0;
  /** The face's normal, and its weight, which is the corner's angle. */
  x = 0;
  y = 0;
  z = 0;
  weight = 0;
  /** An earlier wedge with the same `from`. */
  sameFrom = NONE;
  /** The union-find parent, a wedge of the same fan. The root holds the fan's sum and normal. */
  parent = 0;
  sumX = 0;
  sumY = 0;
  sumZ = 0;
  normal = ABSENT;
}

/** Sorts the corners around one position into fans: runs of faces that meet at smooth edges. */
export class Fans {
  /** Used again for each position. */
  readonly wedges: Wedge[] = [];
  count = 0;
  /** For each neighbouring position, the last wedge whose `from` is that position. */
  private readonly comingFrom: Int32Array;
  private readonly data: ObjData;
  private readonly faceNormals: Float32Array;

  constructor(data: ObjData, faceNormals: Float32Array) {
    this.data = data;
    this.faceNormals = faceNormals;
    this.comingFrom = new Int32Array(data.positions.count).fill(NONE);
  }

  clear(): void {
    for (let i = 0; i < this.count; i++) this.comingFrom[this.wedges[i].from] = NONE;
    this.count = 0;
  }

  add(corner: number, face: number): void {
    const { data, faceNormals } = this;
    const { positions } = data.corners;
    const first = data.starts.items[face];
    const last = data.starts.items[face + 1] - 1;
    if (this.count === this.wedges.length) this.wedges.push(new Wedge());
    const wedge = this.wedges[this.count];
    wedge.corner = corner;
    wedge.from = positions[corner === first ? last : corner - 1];
    wedge.to = positions[corner === last ? first : corner + 1];
    wedge.group = data.smoothing.items[face];
    wedge.x = faceNormals[face * 3];
    wedge.y = faceNormals[face * 3 + 1];
    wedge.z = faceNormals[face * 3 + 2];
    wedge.weight = angleAt(data.positions.items, positions[corner], wedge.from, wedge.to);
    wedge.sumX = wedge.sumY = wedge.sumZ = 0;
    wedge.normal = ABSENT;
    wedge.parent = this.count;
    wedge.sameFrom = this.comingFrom[wedge.from];
    this.comingFrom[wedge.from] = this.count++;
  }

  /** Finds the fans and sums their normals. */
  join(): void {
    const { wedges, count } = this;
    for (let i = 0; i < count; i++) {
      const neighbour = this.smoothNeighbour(wedges[i]);
      if (neighbour !== NONE) this.fanOf(i).parent = this.fanOf(neighbour).parent;
    }
    for (let i = 0; i < count; i++) {
      const { x, y, z, weight } = wedges[i];
      const fan = this.fanOf(i);
      fan.sumX += x * weight;
      fan.sumY += y * weight;
      fan.sumZ += z * weight;
    }
  }

  fanOf(index: number): Wedge {
    const { wedges } = this;
    let at = index;
    while (wedges[at].parent !== at) {
      const grandparent = wedges[wedges[at].parent].parent;
      wedges[at].parent = grandparent;
      at = grandparent;
    }
    return wedges[at];
  }

  /** The wedge on the other side of this one's outgoing edge, if that edge is smooth. */
  private smoothNeighbour(wedge: Wedge): number {
    let best = NONE;
    let bestCosine = wedge.group === UNSTATED ? CREASE_COSINE : BACK_TO_BACK_COSINE;
    let candidate = this.comingFrom[wedge.to];
    for (let tries = 0; candidate !== NONE && tries < MOST_FACES_AT_EDGE; tries++) {
      const other = this.wedges[candidate];
      const cosine = wedge.x * other.x + wedge.y * other.y + wedge.z * other.z;
      if (other.group === wedge.group && cosine > bestCosine) {
        best = candidate;
        bestCosine = cosine;
      }
      candidate = other.sameFrom;
    }
    return best;
  }
}
