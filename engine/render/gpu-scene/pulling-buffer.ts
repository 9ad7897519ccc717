import { RangeAllocator } from '../../core/range-allocator.js';
import type { Device } from '../../gpu/device.js';
import type { Geometry } from '../../resources/geometry.js';
import { MirroredTable } from './table.js';

/** Beyond this, indexed drawing and its vertex cache gain more than sharing a draw does. */
export const MOST_PULLED_TRIANGLES = 64;
/** The bits of a pull range that count its triangles: see `GpuGeometry.pullRangeOf`. */
export const TRIANGLE_COUNT_MASK = 127;
/** Position and u, normal and v, colour. */
const TEXELS_PER_VERTEX = 3;
/** What an entry of a draw list can address. */
const MOST_VERTICES = 2 ** 23;

/**
 * The vertex-pulling buffer: the triangles of all small geometries, unindexed, in one table that the vertex shader
 * reads. Meshes of different shapes can then share a draw, in any order.
 */
export class PullingBuffer {
  readonly table: MirroredTable;
  readonly #ranges = new RangeAllocator();

  constructor(device: Device) {
    this.table = new MirroredTable(device);
  }

  /** Returns the geometry's first vertex, or -1 if it does not belong here or there is no room. */
  add(geometry: Geometry): number {
    const { triangleCount, tangents, uvs2, joints, morphTargets } = geometry;
    if (tangents || uvs2 || joints || morphTargets.length > 0) return -1;
    if (triangleCount === 0 || triangleCount > MOST_PULLED_TRIANGLES) return -1;
    const limit = Math.min(this.table.limit / TEXELS_PER_VERTEX, MOST_VERTICES);
    const first = this.#ranges.allocate(3 * triangleCount, limit);
    if (first >= 0) this.write(geometry, first);
    return first;
  }

  write(geometry: Geometry, first: number): void {
    const { positions, uvs, colors, indices, triangleCount, vertexCount } = geometry;
    const normals = geometry.normals!;
    const colorSize = colors ? colors.length / vertexCount : 0;
    const end = TEXELS_PER_VERTEX * (first + 3 * triangleCount);
    this.table.reserve(end);
    this.table.touch(TEXELS_PER_VERTEX * first, end);
    const { floats } = this.table;
    for (let corner = 0; corner < 3 * triangleCount; corner++) {
      const vertex = indices ? indices[corner] : corner;
      const at = 4 * TEXELS_PER_VERTEX * (first + corner);
      for (let axis = 0; axis < 3; axis++) {
        floats[at + axis] = positions[3 * vertex + axis];
        floats[at + 4 + axis] = normals[3 * vertex + axis];
      }
      floats[at + 3] = uvs ? uvs[2 * vertex] : 0;
      floats[at + 7] = uvs ? uvs[2 * vertex + 1] : 0;
      for (let channel = 0; channel < 4; channel++) {
        floats[at + 8 + channel] = channel < colorSize ? colors![colorSize * vertex + channel] : 1;
      }
    }
  }

  remove(geometry: Geometry, first: number): void {
    this.#ranges.free(first, 3 * geometry.triangleCount);
    if (this.#ranges.end === 0) this.table.destroy();
  }
}
