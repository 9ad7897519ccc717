import { UintList } from '../../core/growable.js';
import { GpuBuffer } from '../../gpu/buffer.js';
import type { Device } from '../../gpu/device.js';
import type { Placement } from '../../render/gpu-scene/vertex-pages.js';

/** The indices of all of a view's meshes whose triangles are sorted, in one buffer. */
export class SortedIndices {
  buffer: GpuBuffer | null = null;
  readonly #device: Device;
  readonly #indices = new UintList();
  #changed = false;
  #uploadedLength = 0;

  constructor(device: Device) {
    this.#device = device;
  }

  start(): void {
    this.#indices.length = 0;
  }

  /** Appends the geometry's triangles in `order`, or in reverse, and returns where they start. */
  add({ geometry, firstVertex }: Placement, order: Uint32Array, reversed: boolean): number {
    const { indices, triangleCount } = geometry;
    const first = this.#indices.length;
    this.#indices.reserve(3 * triangleCount);
    const { items } = this.#indices;
    let differences = 0;
    const step = reversed ? -1 : 1;
    const end = first + 3 * triangleCount;
    for (let i = reversed ? triangleCount - 1 : 0, at = first; at < end; i += step, at += 3) {
      const corner = 3 * order[i];
      const a = indices ? firstVertex + indices[corner] : corner;
      const b = indices ? firstVertex + indices[corner + 1] : corner + 1;
      const c = indices ? firstVertex + indices[corner + 2] : corner + 2;
      differences |= (items[at] ^ a) | (items[at + 1] ^ b) | (items[at + 2] ^ c);
      items[at] = a;
      items[at + 1] = b;
      items[at + 2] = c;
    }
    this.#changed ||= differences !== 0;
    this.#indices.length = end;
    return first;
  }

  upload(): void {
    const { items, length } = this.#indices;
    if (!this.#changed && length <= this.#uploadedLength) return;
    if (!this.buffer || this.buffer.bytes < 4 * length) {
      this.buffer?.destroy();
      this.buffer = new GpuBuffer(this.#device, 'index', items.byteLength, 'DYNAMIC_DRAW');
    }
    this.buffer.write(0, items, 0, length);
    this.#uploadedLength = length;
    this.#changed = false;
  }

  destroy(): void {
    this.buffer?.destroy();
  }
}
