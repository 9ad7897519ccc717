import { grown } from '../core/growable.js';
import { nextVersion } from '../core/version.js';
import type { Node } from './node.js';
import type { SceneStore } from './scene-store.js';
import { Flag } from './store.enums.js';

/** What selection needs of an LOD node, so that it need not bundle the class. */
export interface Leveled {
  /** The child's level, or -1 for a child that is none and always shows. */
  _levelOf(child: Node): number;
  /** Writes a world sphere around the finest level. */
  _writeSphere(out: Float64Array, at: number): void;
  /** The level for a size on screen, given the one before, or -1. Past the last level, nothing shows. */
  _levelFor(size: number, before: number): number;
  /** The size on screen below which a level gives way to the next, given the level that shows. */
  _threshold(level: number, shown: number): number;
}

/** Which level of which LOD each slot lies in, so that a crowd is gone through without touching its nodes. */
export class LodColumns {
  /** By slot under an LOD: that LOD's slot, and the level or -1. */
  places: Int32Array = new Int32Array(0);
  /** By an LOD's slot: the low 32 bits of the version at which its levels were last set. */
  versions: Int32Array = new Int32Array(0);

  markEdited(lod: number): void {
    this.versions = grown(this.versions, lod + 1);
    this.versions[lod] = nextVersion();
  }

  /** Notes where a slot under an LOD lies. Its parent has been placed. */
  place({ flags, parents, nodes }: SceneStore, slot: number): void {
    const places = (this.places = grown(this.places, 2 * nodes.length));
    const parent = parents[slot];
    const isChild = flags[parent] & Flag.IsLod;
    places[2 * slot] = isChild ? parent : places[2 * parent];
    places[2 * slot + 1] = isChild
      ? (nodes[parent] as Node & Leveled)._levelOf(nodes[slot]!)
      : places[2 * parent + 1];
  }

  /** Has the LODs above a slot measured again. */
  markResized({ flags, parents }: SceneStore, slot: number): void {
    for (let below = slot; flags[below] & Flag.UnderLod; below = parents[below]) {
      if (flags[parents[below]] & Flag.IsLod) flags[parents[below]] |= Flag.Unmeasured;
    }
  }

  /** Whether a slot lies in the finest level of every LOD above it. */
  isFinest({ flags }: SceneStore, slot: number): boolean {
    for (; flags[slot] & Flag.UnderLod; slot = this.places[2 * slot]) {
      if (this.places[2 * slot + 1] > 0) return false;
    }
    return true;
  }
}
