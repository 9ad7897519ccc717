import { grown } from '../core/growable.js';
import { nextVersion } from '../core/version.js';
import type { Node } from './node.js';
import type { SceneStore } from './scene-store.js';
import { Flag } from './store.enums.js';

/** Where levels of detail are chosen from. */
export interface Viewpoint {
  readonly position: Float64Array;
  readonly orthographic: boolean;
  /** Half the view's height: in metres if orthographic, otherwise at a depth of 1. */
  readonly halfHeight: number;
}

export interface LevelTest {
  /** Whether a slot under an LOD lies in the chosen level of every LOD above it. */
  isChosen(store: SceneStore, slot: number): boolean;
}

/** The levels of detail that one view has chosen. */
export interface LevelChooser extends LevelTest {
  /** Call it before each selection. */
  begin(viewpoint: Viewpoint, store: SceneStore): void;
}

/** The LOD and level that each slot belongs to, as columns, so that levels are chosen without touching node objects. */
export class LodColumns {
  /** By slot under an LOD: that LOD's slot, and the level or -1. */
  places: Int32Array = new Int32Array(0);
  /** By an LOD's slot: the low 32 bits of the version at which its levels were last set. */
  versions: Int32Array = new Int32Array(0);

  /** The first LOD to enter the scene sets this, so that a program without LODs does not bundle the chooser. */
  Chooser: (new () => LevelChooser) | null = null;

  markEdited(lod: number): void {
    this.versions = grown(this.versions, lod + 1);
    this.versions[lod] = nextVersion();
  }

  /** Records the LOD and level of a slot. Its parent's must already be recorded. */
  place({ flags, parents, nodes }: SceneStore, slot: number): void {
    const places = (this.places = grown(this.places, 2 * nodes.length));
    const parent = parents[slot];
    const isChild = flags[parent] & Flag.IsLod;
    places[2 * slot] = isChild ? parent : places[2 * parent];
    places[2 * slot + 1] = isChild
      ? (nodes[parent] as Node & { _levelOf(child: Node): number })._levelOf(nodes[slot]!)
      : places[2 * parent + 1];
  }

  /** Marks the bounding spheres of the LODs above a slot as dirty. */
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
