import type { UintList } from '../../core/growable.js';
import { RadixSorter } from '../../core/radix-sort.js';
import type { SceneStore } from '../../scene/scene-store.js';
import type { CameraState } from './camera-state.js';

/** Orders slots far to near by the centre of their bounds, and at equal depth by when they were added. */
export class DepthSorter {
  readonly #sorter = new RadixSorter();
  #store: SceneStore | null = null;
  #camera: CameraState | null = null;

  /** Returns the largest radius among them. */
  sort(slots: UintList, store: SceneStore, camera: CameraState): number {
    const { items, length } = slots;
    if (length === 0) return 0;
    this.#store = store;
    this.#camera = camera;
    const largestRadius = writeNearness(this.#sorter.floatKeys(length), slots, store.octree.spheres, camera);
    this.#sorter.sortByFloats(items, length);

    // The keys are float32. Where they tie, the full depths decide.
    const keys = this.#sorter.keys(length);
    for (let end = 1; end < length; end++) {
      if (keys[end] !== keys[end - 1]) continue;
      const start = end - 1;
      while (end < length && keys[end] === keys[start]) end++;
      this.#sortTies(items, start, end);
    }
    this.#store = null;
    return largestRadius;
  }

  #sortTies(items: Uint32Array, start: number, end: number): void {
    if (end - start > 2) {
      items.subarray(start, end).sort(this.#compare);
    } else if (this.#compare(items[start], items[start + 1]) > 0) {
      // Pairs tie by chance in any large scene, and should not cost an allocation.
      const first = items[start];
      items[start] = items[start + 1];
      items[start + 1] = first;
    }
  }

  readonly #compare = (a: number, b: number): number => {
    const { octree, addedAt } = this.#store!;
    const depthOf = (at: number): number =>
      this.#camera!.depthOf(octree.spheres[at], octree.spheres[at + 1], octree.spheres[at + 2]);
    return depthOf(4 * b) - depthOf(4 * a) || addedAt[a] - addedAt[b];
  };
}

export function renderOrderOf({ nodes }: SceneStore, slot: number): number {
  return (nodes[slot] as { renderOrder?: number }).renderOrder ?? 0;
}

/** Sorts by `renderOrder`, and keeps the order of equals. Most slots have 0, and only the others are compared. */
export function applyRenderOrder({ items, length }: UintList, store: SceneStore): void {
  const ordered: number[] = [];
  let plainCount = 0;
  for (const slot of items.subarray(0, length)) {
    if (renderOrderOf(store, slot) === 0) items[plainCount++] = slot;
    else ordered.push(slot);
  }
  ordered.sort((a, b) => renderOrderOf(store, a) - renderOrderOf(store, b));
  const earlier = ordered.filter((slot) => renderOrderOf(store, slot) < 0);
  items.copyWithin(earlier.length, 0, plainCount);
  items.set(earlier);
  items.set(ordered.slice(earlier.length), earlier.length + plainCount);
}

/** Returns the largest radius. */
function writeNearness(
  out: Float32Array,
  { items, length }: UintList,
  spheres: Float64Array,
  { axes, position }: CameraState,
): number {
  const backX = axes[6];
  const backY = axes[7];
  const backZ = axes[8];
  const eyeX = position[0];
  const eyeY = position[1];
  const eyeZ = position[2];
  let largestRadius = 0;
  for (let i = 0; i < length; i++) {
    const at = 4 * items[i];
    if (spheres[at + 3] > largestRadius) largestRadius = spheres[at + 3];
    // Adding zero turns -0, which has other bits, into 0.
    out[i] =
      backX * (spheres[at] - eyeX) + backY * (spheres[at + 1] - eyeY) + backZ * (spheres[at + 2] - eyeZ) + 0;
  }
  return largestRadius;
}
