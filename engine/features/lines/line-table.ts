import { invalid } from '../../core/checks.js';
import { RangeAllocator } from '../../core/range-allocator.js';
import { GpuCache } from '../../gpu/cache.js';
import { MirroredTable } from '../../render/gpu-scene/table.js';
import type { RenderServices } from '../../render/view/feature.js';
import type { Line } from './line.js';

/** Where a line's points lie in the table. */
export interface Placement {
  address: number;
  /** The texels that it has room for. */
  capacity: number;
  pointCount: number;
  isClosed: boolean;
  version: number;
  destroy(): void;
}

/**
 * The points of an engine's lines, which are uploaded only when they change. A point is a texel: its position from the line's
 * centre, and the distance along the line. If the line has colours, each point is followed by its own.
 */
export class LineTable {
  readonly table: MirroredTable;
  readonly #ranges = new RangeAllocator();
  readonly #placements: GpuCache<Line, Placement>;

  constructor({ device, collector }: RenderServices) {
    this.table = new MirroredTable(device);
    this.#placements = new GpuCache(collector, () => {
      const placement: Placement = {
        address: 0,
        capacity: 0,
        pointCount: 0,
        isClosed: false,
        version: 0,
        destroy: () => this.#release(placement),
      };
      return placement;
    });
  }

  /** @throws `INVALID_ARGUMENT` if its points, colours and mode do not fit each other. They are set one at a time, so no setter can tell. */
  place(line: Line): Placement {
    const placement = this.#placements.use(line);
    if (placement.version === line._version) return placement;
    const count = line._points.length / 3;
    const colorCount = line._colors?.length ?? 3 * count;
    if (colorCount !== 3 * count && colorCount !== 4 * count)
      throw invalid(
        line,
        'colors',
        `${3 * count} or ${4 * count} numbers, for its ${count} points`,
        colorCount,
      );
    if (line.mode === 'segments' && count % 2 !== 0)
      throw invalid(line, 'the number of points', "even, in the mode 'segments'", count);

    // Sizes are powers of two, so that a line that grows and shrinks reuses its ranges.
    const capacity = 2 ** Math.ceil(Math.log2(Math.max(line._colors ? 2 * count : count, 2)));
    if (capacity > this.table.limit / 2)
      throw invalid(line, 'the number of points', 'few enough for this device', count);
    if (capacity !== placement.capacity) {
      this.#release(placement);
      Object.assign(placement, { capacity, address: this.#ranges.allocate(capacity) });
      this.table.reserve(placement.address + capacity);
    }
    this.#write(line, placement);
    placement.version = line._version;
    return placement;
  }

  #write({ _points: points, _colors: colors, _sphere: center, mode }: Line, placement: Placement): void {
    const { floats } = this.table;
    const channels = colors ? (3 * colors.length) / points.length : 0;
    const distance = (a: number, b: number): number =>
      Math.sqrt(
        (points[a] - points[b]) ** 2 +
          (points[a + 1] - points[b + 1]) ** 2 +
          (points[a + 2] - points[b + 2]) ** 2,
      );
    let at = 4 * placement.address;
    let along = 0;
    placement.pointCount = 0;
    for (let point = 0; 3 * point < points.length; point++) {
      const starts = mode === 'segments' ? point % 2 === 0 : point === 0;
      const step = starts ? 0 : distance(3 * point, 3 * point - 3);
      // A repeated point would leave its neighbours without a direction to join by.
      if (mode === 'polyline' && !starts && step === 0) continue;
      along = starts ? 0 : along + step;
      for (let axis = 0; axis < 3; axis++) floats[at++] = points[3 * point + axis] - center[axis];
      floats[at++] = along;
      for (let i = 0; colors && i < 4; i++) floats[at++] = i < channels ? colors[channels * point + i] : 1;
      placement.pointCount++;
    }
    placement.isClosed =
      mode === 'polyline' && placement.pointCount > 3 && distance(0, points.length - 3) <= 1e-6 * center[3];
    if (placement.pointCount > 0) this.table.touch(placement.address, at / 4);
  }

  #release({ address, capacity }: Placement): void {
    if (capacity === 0) return;
    this.#ranges.free(address, capacity);
    if (this.#ranges.end === 0) this.table.destroy();
  }
}
