import { srgbToLinear } from '../../core/color.js';
import { PartIndexer } from './index-part.js';
import { ABSENT, type ObjData, type Part } from './obj-data.js';

/** Beyond this, float32 steps are 4 mm or more. */
const FAR = 32_768;

export interface PartArrays {
  positions: Float32Array;
  normals: Float32Array | undefined;
  /** As the file has them, and NaN where it has none. */
  uvs: Float64Array | undefined;
  colors: Float32Array | undefined;
  indices: Uint32Array;
}

/** Makes the vertex arrays of each part of a file. */
export class GeometryBuilder {
  /** What is subtracted from every position: zero, unless the model lies far from the origin. */
  readonly origin: number[];
  private readonly data: ObjData;
  private readonly indexer: PartIndexer;
  private readonly colorScale: number;

  constructor(data: ObjData) {
    this.data = data;
    this.indexer = new PartIndexer(data);
    this.origin = originOf(data);
    // Most exporters write colours up to 1, and some up to 255.
    this.colorScale = data.colors.items.some((value) => value >= 2) ? 1 / 255 : 1;
  }

  build(part: Part): PartArrays {
    const { vertices, indices } = this.indexer.index(part);
    return {
      positions: this.positions(vertices),
      normals: part.mode === 'triangles' ? this.normals(vertices) : undefined,
      uvs: this.uvs(vertices),
      colors: this.colors(vertices),
      // The indexer reuses its arrays.
      indices: indices.slice(),
    };
  }

  private positions(vertices: Uint32Array): Float32Array {
    const { corners, positions } = this.data;
    const [x, y, z] = this.origin;
    const out = new Float32Array(vertices.length * 3);
    for (let i = 0; i < vertices.length; i++) {
      const at = corners.positions[vertices[i]] * 3;
      out[i * 3] = positions.items[at] - x;
      out[i * 3 + 1] = positions.items[at + 1] - y;
      out[i * 3 + 2] = positions.items[at + 2] - z;
    }
    return out;
  }

  private normals(vertices: Uint32Array): Float32Array {
    const { corners, normals, positionNormals } = this.data;
    const out = new Float32Array(vertices.length * 3);
    for (let i = 0; i < vertices.length; i++) {
      const normal = corners.normals[vertices[i]];
      const values = normal === ABSENT ? positionNormals : normals.items;
      const at = 3 * (normal === ABSENT ? corners.positions[vertices[i]] : normal - 1);
      out[i * 3] = values[at];
      out[i * 3 + 1] = values[at + 1];
      out[i * 3 + 2] = values[at + 2];
    }
    return out;
  }

  private uvs(vertices: Uint32Array): Float64Array | undefined {
    const { corners, uvs } = this.data;
    let out: Float64Array | undefined;
    for (let i = 0; uvs.count > 0 && i < vertices.length; i++) {
      const uv = corners.uvs[vertices[i]];
      if (uv === ABSENT) continue;
      out ??= new Float64Array(vertices.length * 2).fill(NaN);
      out[i * 2] = uvs.items[uv * 3 - 3];
      out[i * 2 + 1] = uvs.items[uv * 3 - 2];
    }
    return out;
  }

  private colors(vertices: Uint32Array): Float32Array | undefined {
    const { colors, corners } = this.data;
    let out: Float32Array | undefined;
    for (let i = 0; colors.count > 0 && i < vertices.length; i++) {
      const position = corners.positions[vertices[i]];
      if (position >= colors.count || colors.items[position * 3] < 0) continue;
      out ??= new Float32Array(vertices.length * 3).fill(1);
      for (let channel = 0; channel < 3; channel++) {
        const value = colors.items[position * 3 + channel] * this.colorScale;
        out[i * 3 + channel] = value > 0 ? srgbToLinear(Math.min(value, 1)) : 0;
      }
    }
    return out;
  }
}

/** Surveys are in map coordinates, where float32 would lose their detail. Nodes have float64 positions. */
function originOf({ positions }: ObjData): number[] {
  const { items, count } = positions;
  return [0, 1, 2].map((axis) => {
    if (Math.abs(items[axis]) < FAR) return 0;
    let min = Infinity;
    let max = -Infinity;
    for (let at = axis; at < count * 3; at += 3) {
      min = Math.min(min, items[at]);
      max = Math.max(max, items[at]);
    }
    const centre = Math.round((min + max) / 2);
    return Math.abs(centre) > 4 * (max - min) ? centre : 0;
  });
}
