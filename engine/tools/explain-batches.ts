import type { Batch } from '../render/draw/batches.js';
import type { DrawList } from '../render/draw/draw-list.js';
import { mapInputsOf } from '../render/draw/texture-inputs.js';
import { Mesh } from '../scene/mesh.js';
import type { StatsSource } from './stats-source.js';

/**
 * Why a draw call could not be shared with the one before.
 * @category Tools
 */
export type BatchBreakCause =
  | 'shader'
  | 'state'
  | 'changing texture'
  | 'texture size or sampling'
  | 'mirrored'
  | 'face sorting'
  | 'geometry'
  | 'order';

/** @category Tools */
export interface BatchBreak {
  readonly cause: BatchBreakCause;
  /** How many draw calls it added. */
  readonly draws: number;
  /** The materials, textures, meshes or geometries that it added most for, up to three. */
  readonly names: readonly string[];
}

const MOST_NAMES = 3;

/**
 * What split the meshes of the last frame's views into several draw calls, the costliest cause first. Shadow maps are not counted.
 *
 * @example
 * console.table(explainBatches(engine));
 * @category Tools
 */
export function explainBatches(engine: StatsSource): BatchBreak[] {
  const byCause = new Map<BatchBreakCause, Map<string, number>>();
  for (const list of ((engine as { _drawLists?: unknown })._drawLists ?? []) as DrawList[]) {
    const { batches, store } = list;
    const drawOf = (index: number): Draw => {
      const batch = batches.items[index];
      return { batch, mesh: store.nodes[batches.slotAt(batch.firstEntry)] as Mesh };
    };
    for (
      let start = 0, next = list.endOfCall(0);
      next < batches.count;
      start = next, next = list.endOfCall(start)
    ) {
      const [before, after] = [drawOf(start), drawOf(next)];
      // A mesh may have left since the frame.
      if (!(before.mesh instanceof Mesh && after.mesh instanceof Mesh)) continue;
      const [cause, culprit] = compare(before, after);
      const counts = byCause.get(cause) ?? new Map<string, number>();
      byCause.set(cause, counts.set(`${culprit}`, (counts.get(`${culprit}`) ?? 0) + 1));
    }
  }
  const breaks = [...byCause].map(([cause, counts]) => ({
    cause,
    draws: [...counts.values()].reduce((sum, count) => sum + count),
    names: [...counts]
      .sort((a, b) => b[1] - a[1])
      .slice(0, MOST_NAMES)
      .map(([name]) => name),
  }));
  return breaks.sort((a, b) => b.draws - a.draws);
}

interface Draw {
  readonly batch: Batch;
  readonly mesh: Mesh;
}

function compare(before: Draw, { batch, mesh }: Draw): [BatchBreakCause, object] {
  const [last, group] = [before.batch.group!, batch.group!];
  if (group.variants !== last.variants) return ['shader', mesh.material];
  if (group.state !== last.state) return ['state', mesh.material];
  if (group !== last) {
    const own = [...group.inputs, ...last.inputs].find(
      ({ texture }) =>
        ![group, last].every(({ inputs }) => inputs.some((input) => input.texture === texture)),
    );
    if (own) return ['changing texture', own.texture];
    const apart = mapInputsOf(mesh.material).find(
      ({ sampler }) => group.bindings[sampler] !== last.bindings[sampler],
    );
    return ['texture size or sampling', apart?.texture ?? mesh.material];
  }
  if (batch.mirrored !== before.batch.mirrored) return ['mirrored', batch.mirrored ? mesh : before.mesh];
  if (batch.indices || before.batch.indices) return ['face sorting', batch.indices ? mesh : before.mesh];
  return mesh.geometry === before.mesh.geometry && batch.level === before.batch.level
    ? ['order', mesh]
    : ['geometry', mesh.geometry];
}
