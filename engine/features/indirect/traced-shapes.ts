import { linearToSrgb } from '../../core/color.js';
import { RangeAllocator } from '../../core/range-allocator.js';
import { GpuCache } from '../../gpu/cache.js';
import { MirroredTable } from '../../render/gpu-scene/table.js';
import type { RenderServices } from '../../render/view/feature.js';
import type { Geometry } from '../../resources/geometry.js';
import { buildBvh, empty, unite } from './threaded-bvh.js';
import { THUMBNAIL_SIZE } from './thumbnails.js';

const LEAF_SIZE = 4;
const TRIANGLES_IN_SLICE = 400;
/** A flat geometry's box is given this share of its length as thickness, so that it can be inverted. */
const LEAST_THICKNESS = 2e-3;
const VERTEX_STEPS = 2 ** 21 - 1;

/** A geometry in the table. It is stored in the space of its `box`, from 0 to 1. */
export interface TracedShape {
  readonly box: Float32Array;
  /** The texels of its first node and of its first triangle. */
  root: number;
  firstTriangle: number;
  texels: number;
  version: number;
  destroy(): void;
}

/**
 * The geometries that an engine traces rays against, each with its BVH. A triangle is two texels. Six words hold its vertices, with 21
 * bits a coordinate. One has the UV of its middle, and one its mean colour and the mipmap level of its size.
 */
export class TracedShapes {
  readonly table: MirroredTable;
  readonly #ranges = new RangeAllocator();
  readonly #shapes: GpuCache<Geometry, TracedShape>;

  constructor({ device, collector }: RenderServices) {
    this.table = new MirroredTable(device);
    this.#shapes = new GpuCache(collector, () => {
      const shape: TracedShape = {
        box: new Float32Array(6),
        root: 0,
        firstTriangle: 0,
        texels: 0,
        version: -1,
        destroy: () => this.#release(shape),
      };
      return shape;
    });
  }

  /** Stores the geometry, a slice at a time, unless it is there. It stays for as long as anything refers to `geometry`. */
  *add(geometry: Geometry): Generator<void, TracedShape> {
    const shape = this.#shapes.pin(geometry);
    const version = geometry._version;
    if (shape.version === version) return shape;
    const { positions, indices, triangleCount } = geometry;
    const box = boxAround(geometry);
    const boxes = new Float32Array(6 * triangleCount);
    const point = new Float32Array(6);
    for (let triangle = 0; triangle < triangleCount; triangle++) {
      empty(boxes, 6 * triangle);
      for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
        for (let axis = 0; axis < 3; axis++)
          point[axis] = point[3 + axis] = positions[3 * (indices?.[corner] ?? corner) + axis];
        unite(boxes, 6 * triangle, point, 0);
      }
      if (triangle % TRIANGLES_IN_SLICE === TRIANGLES_IN_SLICE - 1) yield;
    }
    const { nodes, order } = yield* buildBvh(boxes, box, LEAF_SIZE);
    const words = new Int32Array(nodes.length + 8 * triangleCount);
    words.set(nodes);
    for (let i = 0; i < triangleCount; i++) {
      writeTriangle(words, nodes.length + 8 * i, geometry, order[i], box);
      if (i % TRIANGLES_IN_SLICE === TRIANGLES_IN_SLICE - 1) yield;
    }

    const texels = words.length / 4;
    if (texels !== shape.texels) {
      const root = this.#ranges.allocate(texels, this.table.limit);
      if (root < 0) return shape;
      this.#release(shape);
      Object.assign(shape, { root, texels });
    }
    shape.box.set(box);
    Object.assign(shape, { firstTriangle: shape.root + nodes.length / 4, version });
    this.table.reserve(shape.root + texels);
    this.table.ints.set(words, 4 * shape.root);
    this.table.touch(shape.root, shape.root + texels);
    return shape;
  }

  #release({ root, texels }: TracedShape): void {
    if (texels === 0) return;
    this.#ranges.free(root, texels);
    if (this.#ranges.end === 0) this.table.destroy();
  }
}

function boxAround({ _bounds: { min, max, radius } }: Geometry): Float32Array {
  const box = new Float32Array(6);
  for (let axis = 0; axis < 3; axis++) {
    const padding = Math.max(2 * LEAST_THICKNESS * radius - (max[axis] - min[axis]), 0);
    box[axis] = min[axis];
    box[3 + axis] = max[axis] + padding;
  }
  return box;
}

function writeTriangle(
  words: Int32Array,
  at: number,
  geometry: Geometry,
  triangle: number,
  box: Float32Array,
): void {
  const { positions, indices, uvs, colors, vertexCount } = geometry;
  const vertices = [0, 1, 2].map((corner) => indices?.[3 * triangle + corner] ?? 3 * triangle + corner);
  vertices.forEach((vertex, corner) => {
    const stepsAlong = (axis: number): number =>
      Math.round(
        VERTEX_STEPS *
          Math.min(Math.max((positions[3 * vertex + axis] - box[axis]) / (box[3 + axis] - box[axis]), 0), 1),
      );
    const z = stepsAlong(2);
    words[at + corner] = stepsAlong(0) | (z << 21);
    words[at + 4 + corner] = stepsAlong(1) | ((z >> 11) << 21);
  });
  const meanOf = (values: Float32Array, part: number): number =>
    vertices.reduce((sum, vertex) => sum + values[(values.length / vertexCount) * vertex + part], 0) / 3;
  let level = 0;
  if (uvs) {
    const [u, v] = [0, 1].map((part) => meanOf(uvs, part));
    const reach = Math.max(
      ...vertices.map((vertex) => Math.abs(uvs[2 * vertex] - u) + Math.abs(uvs[2 * vertex + 1] - v)),
    );
    level = Math.max(Math.floor(Math.log2(0.5 * reach * THUMBNAIL_SIZE)), 0);
    words[at + 3] = (65535 * (u - Math.floor(u))) | ((65535 * (v - Math.floor(v))) << 16);
  }
  words[at + 7] =
    packColor(colors ? [0, 1, 2].map((part) => meanOf(colors, part)) : [1, 1, 1]) |
    (Math.min(level, 7) << 24);
}

/** Three bytes of sRGB. */
export function packColor(color: readonly number[]): number {
  return color.reduce(
    (word, value, i) => word | (Math.round(255 * linearToSrgb(Math.min(Math.max(value, 0), 1))) << (8 * i)),
    0,
  );
}
