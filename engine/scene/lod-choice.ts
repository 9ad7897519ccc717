import type { Node } from './node.js';
import { IS_LOD, UNDER_LOD, type SceneStore } from './scene-store.js';

/** What selection needs of an LOD node, so that it need not bundle the class. */
export interface Leveled {
  /** The child's level, or -1 for a child that is none and always shows. */
  _levelOf(child: Node): number;
  /** Writes a world sphere around the finest level. */
  _writeSphere(out: Float64Array): void;
  /** The level for a size on screen, given the one before, or -1. Past the last level, nothing shows. */
  _levelFor(size: number, before: number): number;
}

export interface LevelChooser {
  choose(lod: Leveled): number;
}

export const FINEST: LevelChooser = { choose: () => 0 };

/** Whether the slot lies in the chosen level of every LOD above it. */
export function isChosen(
  { flags, parents, nodes }: SceneStore,
  slot: number,
  chooser: LevelChooser,
): boolean {
  for (let child = slot; flags[child] & UNDER_LOD; child = parents[child]) {
    if (!(flags[parents[child]] & IS_LOD)) continue;
    const lod = nodes[parents[child]] as Node & Leveled;
    const level = lod._levelOf(nodes[child]!);
    if (level >= 0 && level !== chooser.choose(lod)) return false;
  }
  return true;
}
