import { grown, UintList } from '../../core/growable.js';
import type { ObjData, Part } from './obj-data.js';
import { cutsAtFirst, triangulate } from './triangulate.js';

/** The tip of a flat-shaded cone has a vertex for each face. Searching them all would take quadratic time. */
const LONGEST_SEARCH = 16;
const NONE = -1;

/** A part as an indexed mesh. Both arrays are valid until the next part is indexed. */
interface IndexedPart {
  /** For each vertex, a corner that has its position, texture coordinate and normal. */
  vertices: Uint32Array;
  indices: Uint32Array;
}

/** Merges the corners of a part that are alike into shared vertices. */
export class PartIndexer {
  private readonly data: ObjData;
  private readonly vertices = new UintList();
  private readonly indices = new UintList();
  /** The vertices at each position, as linked lists, newest first. */
  private readonly newestAt: Int32Array;
  private older: Int32Array;
  private readonly hasOnlyPositions: boolean;

  constructor(data: ObjData) {
    this.data = data;
    this.hasOnlyPositions = data.uvs.count === 0 && data.normals.count === 0;
    this.newestAt = new Int32Array(data.positions.count).fill(NONE);
    this.older = new Int32Array(data.positions.count);
    this.vertices.reserve(data.positions.count);
  }

  index({ runs, mode }: Part): IndexedPart {
    const { data, vertices, indices } = this;
    for (let i = 0; i < vertices.length; i++) this.newestAt[data.corners.positions[vertices.items[i]]] = NONE;
    vertices.length = indices.length = 0;
    for (const { first, end } of runs) this.addRun(first, end, mode);
    return {
      vertices: vertices.items.subarray(0, vertices.length),
      indices: indices.items.subarray(0, indices.length),
    };
  }

  private addRun(first: number, end: number, mode: Part['mode']): void {
    const starts = this.data.starts.items;
    // A face of n corners has 3 (n - 2) indices.
    if (mode === 'triangles') this.indices.reserve(3 * (starts[end] - starts[first]) - 6 * (end - first));
    for (let element = first; element < end; element++) {
      const count = starts[element + 1] - starts[element];
      if (mode === 'triangles' && count <= 4) this.addSmallFace(starts[element], count);
      else this.addElement(starts[element], count, mode);
    }
  }

  private addSmallFace(first: number, count: number): void {
    const { items, length } = this.indices;
    for (let i = 0; i < count; i++) items[length + i] = this.vertexOf(first + i);
    this.indices.length += 3 * (count - 2);
    if (count === 3) return;
    // The quad a b c d becomes a b c, d a c; or a b d, d b c.
    items[length + 5] = items[length + 2];
    if (cutsAtFirst(this.data, first)) {
      items[length + 4] = items[length];
    } else {
      items[length + 2] = items[length + 3];
      items[length + 4] = items[length + 1];
    }
  }

  private addElement(first: number, count: number, mode: Part['mode']): void {
    const { indices } = this;
    if (mode === 'triangles') {
      const ring = Array.from({ length: count }, (_, i) => this.vertexOf(first + i));
      for (const corner of triangulate(this.data, first, count)) indices.push(ring[corner]);
      return;
    }
    for (let i = 0; i < count; i++) {
      const vertex = this.vertexOf(first + i);
      indices.push(vertex);
      // Inside a line, a vertex ends one segment and starts the next.
      if (mode === 'lines' && i > 0 && i < count - 1) indices.push(vertex);
    }
  }

  private vertexOf(corner: number): number {
    const { positions, uvs, normals } = this.data.corners;
    let vertex = this.newestAt[positions[corner]];
    for (let tries = 0; vertex !== NONE && tries < LONGEST_SEARCH; tries++) {
      const other = this.vertices.items[vertex];
      if (this.hasOnlyPositions || (uvs[other] === uvs[corner] && normals[other] === normals[corner]))
        return vertex;
      vertex = this.older[vertex];
    }
    return this.addVertex(corner, positions[corner]);
  }

  private addVertex(corner: number, position: number): number {
    const vertex = this.vertices.length;
    this.vertices.push(corner);
    if (vertex === this.older.length) this.older = grown(this.older, vertex + 1);
    this.older[vertex] = this.newestAt[position];
    this.newestAt[position] = vertex;
    return vertex;
  }
}
