import { grown, UintList } from '../../core/growable.js';
import type { BatchKeys } from '../../scene/batch-keys.js';

/** Which batch keys a queue holds, and how many meshes of each. */
export class KeyTally {
  /** In order of first appearance. It includes key 0 if the queue has nodes that are not meshes. */
  readonly keys = new UintList();
  /** By key. */
  counts: Uint32Array = new Uint32Array(0);

  reset({ count }: BatchKeys): void {
    const { keys } = this;
    for (let i = 0; i < keys.length; i++) this.counts[keys.items[i]] = 0;
    keys.length = 0;
    keys.reserve(count);
    this.counts = grown(this.counts, count);
  }

  add({ items, length }: UintList, { bySlot }: BatchKeys): void {
    const { counts } = this;
    const met = this.keys.items;
    let metCount = this.keys.length;
    for (let i = 0; i < length; i++) {
      const key = bySlot[items[i]];
      if (counts[key]++ === 0) met[metCount++] = key;
    }
    this.keys.length = metCount;
  }
}
