import { resized, UintList } from '../../core/growable.js';

/** In place of a corner's texture coordinate or normal. */
export const ABSENT = 0;

/** Values of `ObjData.smoothing` besides the file's own group numbers, which start at 2. */
export const FLAT = 0;
export const UNSTATED = 1;

/** A growing list of three-number values. */
class Triples {
  items: Float64Array;
  count = 0;

  constructor(capacity: number) {
    this.items = new Float64Array(capacity * 3);
  }

  /** Adds a value of zeros, and gives its offset in `items`. */
  append(): number {
    const offset = this.count++ * 3;
    if (offset === this.items.length) this.items = resized(this.items, offset * 2 + 3);
    return offset;
  }
}

/** The corners of all elements. The last two columns count from 1, as the file does, with `ABSENT` for none. */
export class Corners {
  positions: Int32Array;
  uvs: Int32Array;
  normals: Int32Array;
  count = 0;

  constructor(capacity: number) {
    this.positions = new Int32Array(capacity);
    this.uvs = new Int32Array(capacity);
    this.normals = new Int32Array(capacity);
  }

  append(): number {
    if (this.count === this.positions.length) this.grow();
    return this.count++;
  }

  private grow(): void {
    const capacity = this.count * 2 + 16;
    this.positions = resized(this.positions, capacity);
    this.uvs = resized(this.uvs, capacity);
    this.normals = resized(this.normals, capacity);
  }
}

/** What becomes one mesh: the elements of one kind that share an object, a group and a material. */
export interface Part {
  object: string;
  group: string;
  material: string;
  mode: 'triangles' | 'lines' | 'points';
  /** Stretches of elements, each from `first` up to `end`. */
  runs: { first: number; end: number }[];
}

/** An OBJ file as read, with every index checked. An element is a face, a line or a set of points. */
export class ObjData {
  /** In float64, so that survey coordinates keep their detail until they are moved near the origin. */
  readonly positions: Triples;
  /**
   * Vertex colours as written, by position. The list may be shorter than `positions`, and is negative where a
   * position has none.
   */
  readonly colors = new Triples(0);
  readonly uvs: Triples;
  /** Of unit length, or zero where the file's was useless. */
  readonly normals: Triples;
  readonly corners: Corners;
  /** Element `e` has the corners from `starts[e]` up to `starts[e + 1]`. */
  readonly starts = new UintList();
  /** The smoothing group of each element. */
  readonly smoothing = new UintList();
  readonly parts: Part[] = [];
  /** The paths that `mtllib` names. */
  readonly libraries = new Set<string>();
  readonly warnings: string[] = [];
  /** Whether the file has any `s` statement. */
  statesSmoothing = false;
  hasUselessNormals = false;
  /** For each position, the generated normal of those corners that have none of their own. */
  positionNormals: Float64Array = new Float64Array(0);

  constructor(fileBytes: number) {
    // Memory that is never written costs next to nothing, so starting large is cheaper than growing.
    const room = Math.ceil(Math.min(fileBytes, 2 ** 27) / 64);
    this.positions = new Triples(room * 2);
    this.uvs = new Triples(room);
    this.normals = new Triples(room);
    this.corners = new Corners(room * 8);
    this.smoothing.reserve(room * 2);
    this.starts.reserve(room * 2);
    this.starts.push(0);
  }
}
