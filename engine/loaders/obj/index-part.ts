import { grown, UintList } from '../../core/growable.js';
import type { ObjData, Part } from './obj-data.js';
import { triangulate } from './triangulate.js';

/** The tip of a flat-shaded cone has a vertex for each face. Searching them all would take quadratic time. */
const LONGEST_SEARCH = 16;
const NONE = -1;

/** A part as an indexed mesh. Both arrays are valid until the next part is indexed. */
export interface IndexedPart {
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
  /** The vertex of each corner of the element in hand. */
  private ring: Uint32Array = new Uint32Array(4);

  constructor(data: ObjData) {
    this.data = data;
    this.newestAt = new Int32Array(data.positions.count).fill(NONE);
    this.older = new Int32Array(data.positions.count);
    this.vertices.reserve(data.positions.count);
  }

  index({ elements, mode }: Part): IndexedPart {
    const { data, vertices, indices } = this;
    for (let i = 0; i < vertices.length; i++) this.newestAt[data.corners.items[vertices.items[i] * 3]] = NONE;
    vertices.length = indices.length = 0;
    indices.reserve(elements.length * 3);

    for (let i = 0; i < elements.length; i++) this.addElement(elements.items[i], mode);
    return {
      vertices: vertices.items.subarray(0, vertices.length),
      indices: indices.items.subarray(0, indices.length),
    };
  }

  private addElement(element: number, mode: Part['mode']): void {
    const { data, indices } = this;
    const first = data.starts.items[element];
    const count = data.starts.items[element + 1] - first;
    if (count > this.ring.length) this.ring = new Uint32Array(count * 2);
    const { ring } = this;
    for (let i = 0; i < count; i++) ring[i] = this.vertexOf(first + i);

    if (mode === 'triangles') {
      const triangles = triangulate(data, first, count);
      for (let i = 0; i < triangles.length; i++) indices.push(ring[triangles[i]]);
    } else if (mode === 'lines') {
      for (let i = 1; i < count; i++) {
        indices.push(ring[i - 1]);
        indices.push(ring[i]);
      }
    } else {
      for (let i = 0; i < count; i++) indices.push(ring[i]);
    }
  }

  private vertexOf(corner: number): number {
    const { vertices, newestAt } = this;
    const corners = this.data.corners.items;
    const position = corners[corner * 3];
    const uv = corners[corner * 3 + 1];
    const normal = corners[corner * 3 + 2];
    let vertex = newestAt[position];
    for (let tries = 0; vertex !== NONE && tries < LONGEST_SEARCH; tries++) {
      const at = vertices.items[vertex] * 3;
      if (corners[at + 1] === uv && corners[at + 2] === normal) return vertex;
      vertex = this.older[vertex];
    }
    vertex = vertices.length;
    vertices.push(corner);
    if (vertex === this.older.length) this.older = grown(this.older, vertex + 1);
    this.older[vertex] = newestAt[position];
    newestAt[position] = vertex;
    return vertex;
  }
}
