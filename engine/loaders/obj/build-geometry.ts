import type { TextureMapData } from 'webgl-obj-loader';
import { srgbToLinear } from '../../core/color.js';
import { Geometry } from '../../resources/geometry.js';
import { PartIndexer } from './index-part.js';
import { ABSENT, type ObjData, type Part } from './obj-data.js';

/** Beyond this, float32 steps are 4 mm or more. */
const FAR = 32_768;
const LARGEST_UV = 1e30;

/** Makes the geometry of each part of a file. */
export class GeometryBuilder {
  /** What is taken off every position: zero, unless the model lies far from the origin. */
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

  /** `placing` is the map whose offset and scale go into the UVs. */
  build(part: Part, placing: TextureMapData | undefined): Geometry {
    const { vertices, indices } = this.indexer.index(part);
    const { data } = this;
    return new Geometry({
      name: part.group || part.object,
      mode: part.mode,
      positions: this.gather(vertices, 0, data.positions.items, this.origin),
      normals:
        part.mode === 'triangles' ? this.gather(vertices, 2, data.normals.items, [0, 0, 0]) : undefined,
      uvs: this.uvs(vertices, placing),
      colors: this.colors(vertices),
      indices,
    });
  }

  private gather(vertices: Uint32Array, slot: number, values: Float64Array, less: number[]): Float32Array {
    const corners = this.data.corners.items;
    const [x, y, z] = less;
    const out = new Float32Array(vertices.length * 3);
    for (let i = 0; i < vertices.length; i++) {
      const at = corners[vertices[i] * 3 + slot] * 3;
      out[i * 3] = values[at] - x;
      out[i * 3 + 1] = values[at + 1] - y;
      out[i * 3 + 2] = values[at + 2] - z;
    }
    return out;
  }

  private uvs(vertices: Uint32Array, placing: TextureMapData | undefined): Float32Array | undefined {
    const corners = this.data.corners.items;
    const values = this.data.uvs.items;
    if (values.length === 0) return undefined;
    const { offset, scale } = placing ?? { offset: { u: 0, v: 0 }, scale: { u: 1, v: 1 } };
    let out: Float32Array | undefined;
    for (let i = 0; i < vertices.length; i++) {
      const uv = corners[vertices[i] * 3 + 1];
      if (uv === ABSENT) continue;
      const u = values[uv * 3] * scale.u + offset.u;
      const v = values[uv * 3 + 1] * scale.v + offset.v;
      out ??= new Float32Array(vertices.length * 2);
      if (Math.abs(u) + Math.abs(v) > LARGEST_UV) continue;
      out[i * 2] = u;
      // OBJ counts v from the bottom of the image.
      out[i * 2 + 1] = 1 - v;
    }
    return out;
  }

  private colors(vertices: Uint32Array): Float32Array | undefined {
    const { colors, corners } = this.data;
    let out: Float32Array | undefined;
    for (let i = 0; colors.count > 0 && i < vertices.length; i++) {
      const position = corners.items[vertices[i] * 3];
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
