import { grown, UintList } from '../../core/growable.js';

/** In place of a corner's texture coordinate or normal. */
export const ABSENT = -1;

/** Values of `ObjData.smoothing` besides the file's own group numbers, which start at 2. */
export const FLAT = 0;
export const UNSTATED = 1;

/** A growing list of three-number values. */
export class Triples<T extends Float64Array | Int32Array> {
  items: T;
  count = 0;

  constructor(items: T) {
    this.items = items;
  }

  /** Makes room for one more value, and gives its offset in `items`. */
  append(): number {
    const offset = this.count++ * 3;
    if (offset + 3 > this.items.length) this.items = grown(this.items, offset * 2 + 3);
    return offset;
  }
}

/** What becomes one mesh: the elements of one kind that share an object, a group and a material. */
export interface Part {
  object: string;
  group: string;
  material: string;
  mode: 'triangles' | 'lines' | 'points';
  elements: UintList;
}

/** An OBJ file as read, with every index checked and counted from 0. An element is a face, line or point set. */
export class ObjData {
  /** In float64, so that survey coordinates keep their detail until they are moved near the origin. */
  readonly positions = new Triples(new Float64Array(0));
  /** As written, for the first positions. Negative where a position has none. */
  readonly colors = new Triples(new Float64Array(0));
  readonly uvs = new Triples(new Float64Array(0));
  /** Of unit length, or zero where the file's was useless. */
  readonly normals = new Triples(new Float64Array(0));
  /** The position, texture coordinate and normal of each corner. */
  readonly corners = new Triples(new Int32Array(0));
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

  constructor() {
    this.starts.push(0);
  }
}
