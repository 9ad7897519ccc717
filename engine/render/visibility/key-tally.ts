import { grown, UintList } from '../../core/growable.js';
import type { MeshKinds } from '../../scene/batch-keys.js';

/** Which kinds of mesh a queue holds, and how many of each. */
export class KindTally {
  /** In the order in which they first come. It includes kind 0 if there are nodes that draw themselves. */
  readonly kinds = new UintList();
  /** By kind. */
  counts: Uint32Array = new Uint32Array(0);

  reset({ count }: MeshKinds): void {
    const { kinds } = this;
    for (let i = 0; i < kinds.length; i++) this.counts[kinds.items[i]] = 0;
    kinds.length = 0;
    kinds.reserve(count);
    this.counts = grown(this.counts, count);
  }

  add({ items, length }: UintList, { bySlot }: MeshKinds): void {
    const { counts } = this;
    const met = this.kinds.items;
    let metCount = this.kinds.length;
    for (let i = 0; i < length; i++) {
      const kind = bySlot[items[i]];
      if (counts[kind]++ === 0) met[metCount++] = kind;
    }
    this.kinds.length = metCount;
  }
}
